"""The Feedback tab's filters, besides the version."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from designlab.designs.models import Game
from designlab.playtests.models import Answer, Response, Tag

RESULTS = {"won": True, "lost": False}
FIRST_TIMES = {"yes": True, "no": False}


class ResponseFilter(forms.Form):
    """A value that is not on offer, as in an old bookmark, narrows nothing."""

    result = forms.ChoiceField(
        choices=[("", "Any"), ("won", "Won"), ("lost", "Lost")], required=False
    )
    first = forms.ChoiceField(
        label="First time",
        choices=[("", "Anyone"), ("yes", "First-time players"), ("no", "Played before")],
        required=False,
    )
    new = forms.BooleanField(required=False)

    def __init__(self, data: Any, game: Game, read_up_to: int | None) -> None:
        super().__init__(data)
        self.read_up_to = read_up_to
        self.tags = {tag.name: tag for tag in game.tags.all()}
        joined = game.responses.filter(playtest__seat_order_known=True).values_list("seat__number")
        seats = joined.union(game.responses.values_list("seat_number"))
        numbers = [(n, f"Seat {n}") for n in sorted(n for (n,) in seats if n)]
        self.fields["seat"] = forms.ChoiceField(choices=[("", "Any"), *numbers], required=False)
        self.fields["tag"] = forms.ChoiceField(
            choices=[("", "Any"), *((name, name) for name in self.tags)], required=False
        )
        self.full_clean()
        self.chosen = {name: value for name, value in self.cleaned_data.items() if value}

    @property
    def chosen_tag(self) -> Tag | None:
        return self.tags.get(self.chosen.get("tag", ""))

    def narrow(self, responses: QuerySet[Response]) -> QuerySet[Response]:
        chosen, wanted = self.chosen, Q()
        if "seat" in chosen:
            seated = Q(seat__number=chosen["seat"], playtest__seat_order_known=True)
            wanted &= seated | Q(seat_number=chosen["seat"])
        if "result" in chosen:
            wanted &= Q(seat__won=RESULTS[chosen["result"]])
        if "first" in chosen:
            wanted &= Q(is_first_time=FIRST_TIMES[chosen["first"]])
        if self.chosen_tag:
            wanted &= Q(pk__in=Answer.objects.filter(tags=self.chosen_tag).values("response"))
        if "new" in chosen and self.read_up_to is not None:
            wanted &= Q(pk__gt=self.read_up_to)
        return responses.filter(wanted)
