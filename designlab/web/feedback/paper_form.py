"""One paper form, as the team types it in."""

from typing import Any

from django import forms
from django.utils import timezone

from designlab import limits
from designlab.playtests.feedback.answering import Sender
from designlab.playtests.feedback.link_subjects import Occasion
from designlab.playtests.models import Playtest
from designlab.web.feedback.forms import ResponseForm
from designlab.web.forms import Day

NO_PLAY = "none"


class PaperForm(ResponseForm):
    """It takes every blank on the paper. A blind test's sheets are joined to its logged plays."""

    date = Day(required=False)

    def __init__(self, data: Any, occasion: Occasion) -> None:
        super().__init__(data, occasion)
        self.occasion = occasion
        logged = occasion.link.game.playtests.filter(feedback_links__blind_test=occasion.link)
        self.plays = {str(one.pk): one for one in logged.select_related("version").order_by("-id")}
        if self.plays:
            named = [(pk, f"{one} (no. {pk})") for pk, one in self.plays.items()]
            self.fields["play"] = forms.ChoiceField(
                choices=[("", "By its date"), *named, (NO_PLAY, "None of them")],
                required=False,
            )
        if not (self.seats and occasion.playtest and occasion.playtest.seat_order_known):
            self.fields["seat_number"] = forms.IntegerField(
                label="Seat", min_value=1, max_value=limits.PLAYTEST_SEATS, required=False
            )

    def clean(self) -> None:
        if self.errors:
            return
        date, number = self.cleaned_data["date"], self.cleaned_data.get("seat_number")
        if date and date > timezone.localdate():
            self.add_error("date", "That day is yet to come.")
        elif len(plays := self._plays_meant()) > 1:
            self.add_error("play", f"{len(plays)} plays were logged that day. Choose one.")
        elif plays and number and number > len(plays[0].seated):
            self.add_error("seat_number", f"That play had {len(plays[0].seated)} players.")

    def about(self) -> Occasion:
        plays = self._plays_meant()
        return self.occasion._replace(playtest=plays[0]) if plays else self.occasion

    def sender(self) -> Sender:
        number = self.cleaned_data.get("seat_number")
        sender = super().sender()._replace(date=self.cleaned_data["date"])
        plays = self._plays_meant()
        if number and plays and plays[0].seat_order_known:
            return sender._replace(seat=plays[0].seated[number - 1])
        return sender._replace(seat_number=number)

    def _plays_meant(self) -> list[Playtest]:
        date = self.cleaned_data["date"]
        if chosen := self.cleaned_data.get("play"):
            return [] if chosen == NO_PLAY else [self.plays[chosen]]
        return [play for play in self.plays.values() if date and play.date == date]
