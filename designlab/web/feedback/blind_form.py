"""A short log, for people who have never seen this site."""

from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from django import forms
from django.utils import timezone

from designlab import limits
from designlab.designs.models import Version
from designlab.playtests.listing import lowest_won_last
from designlab.playtests.log.blind_plays import winners_of
from designlab.playtests.log.by_hand import Sitter, TypedPlay
from designlab.playtests.log.option_words import options_of
from designlab.playtests.log.results import Result, Rule
from designlab.playtests.models import Playtest
from designlab.playtests.testers.register import NAME_CHARACTERS
from designlab.web.forms import Day, LongText, Sending
from designlab.web.playtests.fields import Minutes, Score

ROWS = range(1, 11)


class BlindPlayForm(forms.Form):
    sending = Sending(initial=uuid4)
    players = forms.IntegerField(
        label="How many played?",
        min_value=1,
        max_value=limits.PLAYTEST_SEATS,
        widget=forms.NumberInput({"class": "short"}),
    )
    date = Day(label="When?", initial=timezone.localdate, required=False)
    minutes = Minutes(
        label="How many minutes did the game take?",
        required=False,
        widget=forms.TextInput({"class": "short"}),
    )
    together = forms.ChoiceField(
        label="If you played together, or alone, against the game",
        choices=[("", "We did not"), ("won", "We won"), ("lost", "We lost")],
        required=False,
    )
    winners = forms.ChoiceField(
        label="Who won?",
        help_text="A tick under “Won” overrules the scores.",
        choices=[
            (Rule.HIGHEST.value, "The highest score"),
            (Rule.LOWEST.value, "The lowest score"),
            (Rule.TICKED.value, "Those ticked, if any"),
        ],
        required=False,
    )
    seat_order_known = forms.BooleanField(label="We are listed in playing order", required=False)
    abandoned = forms.BooleanField(label="We stopped before the end", required=False)
    notes = LongText(label="What happened? Anything that the designer should know")

    def __init__(self, data: Any, version: Version) -> None:
        self.usual_rule = Rule.LOWEST if lowest_won_last(version.game) else Rule.HIGHEST
        super().__init__(data, initial={"winners": self.usual_rule.value})
        words = options_of(version.content)
        self.options = {
            f"option_{number}": option
            for number, option in enumerate(version.content.parameters)
            if option.choices
        }
        for name, option in self.options.items():
            self.fields[name] = forms.ChoiceField(
                label=words[option.name].label,
                choices=[("", "Not sure"), *words[option.name].picks.items()],
                required=False,
            )
        for seat in ROWS:
            fields = {
                "name": forms.CharField(max_length=NAME_CHARACTERS, required=False),
                "score": Score(required=False),
                "won": forms.BooleanField(required=False),
            }
            for name, field in fields.items():
                field.label = field.widget.attrs["aria-label"] = f"Player {seat}: {name}"
                self.fields[f"{name}_{seat}"] = field

    def option_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.options]

    def rows(self) -> Iterator[list[forms.BoundField]]:
        return ([self[f"{name}_{seat}"] for name in ("name", "score", "won")] for seat in ROWS)

    def clean(self) -> None:
        used = [
            seat for seat, row in zip(ROWS, self.rows(), strict=True) if any(f.data for f in row)
        ]
        if used and used[-1] > self.cleaned_data.get("players", used[-1]):
            self.add_error("players", f"Player {used[-1]} is filled in below. Count them too.")

    def entry(self) -> TypedPlay:
        typed = self.cleaned_data
        seats = range(1, typed["players"] + 1)
        scores = {n: typed[f"score_{n}"] for n in seats if typed.get(f"score_{n}") is not None}
        winners, rule = winners_of(
            [scores.get(n) for n in seats],
            [n for n in seats if typed.get(f"won_{n}")],
            rule=typed["winners"] or self.usual_rule,
            together=typed["together"],
            abandoned=typed["abandoned"],
        )
        result = Result(
            state=(
                Playtest.State.ABANDONED if typed["abandoned"] else Playtest.State.FINISHED
            ).value,
            minutes=typed["minutes"],
            winners=winners,
            decided_by=rule,
            is_cooperative=bool(typed["together"]),
            scores=scores,
        )
        return TypedPlay(
            date=typed["date"],
            players=[Sitter(typed.get(f"name_{n}", "")) for n in seats],
            result=result,
            options={one.name: typed[name] for name, one in self.options.items() if typed[name]},
            notes=typed["notes"],
            seat_order_known=typed["seat_order_known"],
        )
