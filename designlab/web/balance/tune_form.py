from typing import Any

from django import forms

from designlab.analysis.balance.findings import BalanceReport
from designlab.designs.models import Version
from designlab.simulations.models import BalanceRun
from designlab.simulations.studies.knobs import Knob, knobs_of
from designlab.simulations.tunes import start_tune
from designlab.stats.balance.tuning import Aim
from designlab.stats.samples import grouped

LONGEST = 10_000


class TuneForm(forms.Form):
    """The report says which aims make sense, and what a game's length is counted in."""

    knob = forms.ChoiceField(
        label="The number to change",
        error_messages={"invalid_choice": "That number is no longer there. Choose another."},
    )
    aim = forms.ChoiceField(label="The aim", widget=forms.RadioSelect)
    length = forms.IntegerField(min_value=1, max_value=LONGEST, required=False)
    win_rate = forms.IntegerField(
        label="Games won, in 100", min_value=1, max_value=99, required=False
    )

    def __init__(self, data: Any, version: Version, players: int, report: BalanceReport) -> None:
        self.version, self.players = version, players
        self.knobs = knobs_of(version.content)
        self.now = next((one for one in report.lengths if one.players == players), None)
        aims = {"win_rate": "A win rate"} if report.win_rate else {"seats": "Even seats"}
        if self.now and self.now.mean:
            aims["length"] = "A length"
        super().__init__(data, initial={"aim": next(iter(aims)), "win_rate": 50})
        self.aims = aims
        lists = {each.key: each.name for each in version.content.card_lists}
        groups = grouped(self.knobs, lambda knob: lists.get(knob.list_key, "Parameters"))
        self._offer("knob", [(name, list(map(_choice, some))) for name, some in groups.items()])
        self._offer("aim", list(aims.items()))
        if self.now and self.now.mean:
            self.fields["length"].label = f"Average length, in {self.now.unit}"
            self.fields["length"].help_text = f"It is about {self.now.mean.value:,.0f} now."
        if report.win_rate:
            self.fields["win_rate"].help_text = f"Bots win about {report.win_rate.value:.0%} now."

    def _offer(self, name: str, choices: list[Any]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    def clean(self) -> None:
        aim = self.cleaned_data.get("aim")
        # The other aims' boxes are hidden, and may hold anything.
        for other in {"length", "win_rate"} - {aim}:
            self.errors.pop(other, None)
        if aim in self.fields and aim not in self.errors and not self.cleaned_data.get(aim):
            self.add_error(aim, "Say what to aim for.")

    def start(self) -> BalanceRun:
        typed = self.cleaned_data
        if typed["aim"] == "length" and self.now:
            aim = Aim("length", typed["length"], self.now.unit)
        elif typed["aim"] == "win_rate":
            aim = Aim("win_rate", typed["win_rate"] / 100)
        else:
            aim = Aim("seats")
        return start_tune(self.version, self.players, typed["knob"], aim)


def _choice(knob: Knob) -> tuple[str, str]:
    return knob.key, f"{knob.label} (now {knob.value})"
