from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import uuid4

from django import forms
from django.db.models import TextChoices

from designlab import limits
from designlab.designs.models import Version
from designlab.designs.refereeing import table_options
from designlab.playtests.by_hand import Entry, Player, has_fixed_seats
from designlab.playtests.models import Playtest
from designlab.playtests.results import Result, best_seats
from designlab.playtests.testers import NAME_CHARACTERS
from designlab.web.forms import Day, LongText, VersionChoice
from designlab.web.playtests.fields import Minutes, Score, SeenResult
from designlab.web.playtests.seat_rows import row_keys, seat_id_of
from designlab.web.playtests.summaries import title_of


class Winners(TextChoices):
    HIGHEST = "highest", "Highest score"
    LOWEST = "lowest", "Lowest score"
    TICKED = "ticked", "Those ticked, if any"
    EVERYONE = "everyone", "Everyone"
    NOBODY = "nobody", "Nobody"


class Row(NamedTuple):
    key: str
    name: forms.BoundField
    score: forms.BoundField
    won: forms.BoundField


def option_field(name: str) -> str:
    """A parameter's name can be any text, and a field's name is also part of an element's id."""
    return f"option_{name.encode().hex()}"


class PlaytestForm(forms.Form):
    version = forms.Field()
    date = Day(required=False)
    winners = forms.ChoiceField(label="Who won", choices=Winners.choices, required=False)
    minutes = Minutes(required=False, widget=forms.TextInput({"inputmode": "decimal"}))
    notes = LongText(rows=4)
    abandoned = forms.BooleanField(label="Abandoned before the end", required=False)
    ending = forms.CharField(label="How it ended", max_length=200, required=False)
    players = forms.IntegerField(
        label="Number of players",
        help_text="Only needed if the last seats have no name or score.",
        min_value=1,
        max_value=limits.PLAYTEST_SEATS,
        required=False,
        widget=forms.NumberInput({"class": "short"}),
    )
    sending = forms.UUIDField(required=False, widget=forms.HiddenInput)
    seen = SeenResult(required=False)

    def __init__(
        self,
        typed: dict[str, str],
        versions: list[Version],
        playtest: Playtest | None,
        *,
        check: bool,
    ) -> None:
        super().__init__(typed if check else None, initial=dict(typed))
        self.playtest = playtest
        self.stored = {seat.pk: seat for seat in playtest.seats.all()} if playtest else {}
        self.has_fixed_seats = bool(playtest and has_fixed_seats(playtest))
        self.keys = row_keys(typed)
        self.has_draft = any(version.is_draft for version in versions)
        self.fields["version"] = choice = VersionChoice(versions, blank="Not sure")
        version = choice.versions.get(typed.get("version", ""))
        self.options = table_options(version.content) if version else []
        self._add_options()
        for number, key in enumerate(self.keys, start=1):
            self._add_seat(number, key)

    def _add_options(self) -> None:
        for option in self.options:
            name = option_field(option.name)
            self.fields[name] = forms.ChoiceField(
                label=option.label or title_of(option.name),
                choices=[*((choice, choice) for choice in option.choices), ("", "Not sure")],
                required=False,
            )
            if self.initial.get(name) not in ("", *option.choices):
                self.initial = {**self.initial, name: "" if self.playtest else option.value}

    def _add_seat(self, number: int, key: str) -> None:
        seat = self.stored.get(seat_id_of(key) or 0)
        name = {"list": "testers", "placeholder": "Bot" if seat and seat.is_bot else "Name"}
        self.fields[f"name_{key}"] = forms.CharField(
            label=f"Seat {number} name",
            max_length=NAME_CHARACTERS,
            required=False,
            widget=forms.TextInput({**name, "autocapitalize": "words"}),
        )
        self.fields[f"score_{key}"] = Score(
            label=f"Seat {number} score",
            required=False,
            widget=forms.TextInput({"inputmode": "decimal", "placeholder": "Score"}),
        )
        self.fields[f"won_{key}"] = forms.BooleanField(label=f"Seat {number} won", required=False)

    def rows(self) -> Iterator[Row]:
        for key in self.keys:
            yield Row(key, self[f"name_{key}"], self[f"score_{key}"], self[f"won_{key}"])

    def option_fields(self) -> list[forms.BoundField]:
        return [self[option_field(option.name)] for option in self.options]

    def clean_sending(self) -> Any:
        return self.cleaned_data["sending"] or uuid4()

    def clean(self) -> None:
        typed, used = self.cleaned_data, self._used_keys()
        if typed.get("players") and typed["players"] < len(used):
            self.add_error(
                "players", f"{len(used)} seats are filled in. Remove some, or clear this."
            )
        if typed.get("winners") == Winners.NOBODY and self._ticked(used):
            self.add_error("winners", "A seat is ticked as a winner. Untick it, or change this.")
        if typed.get("winners") == Winners.EVERYONE and not (used or typed.get("players")):
            self.add_error("winners", "Name the players, or give their number under “More”.")

    def entry(self) -> Entry:
        typed, keys = self.cleaned_data, self._used_keys()
        players = [Player(typed[f"name_{key}"], seat_id_of(key)) for key in keys]
        unnamed = (typed["players"] or len(keys)) - len(keys)
        scores = [typed[f"score_{key}"] for key in keys] + [None] * unnamed
        seats = {n: self.stored.get(player.seat_id or 0) for n, player in enumerate(players, 1)}
        result = Result(
            state=self._state(),
            minutes=typed["minutes"],
            ending=typed["ending"],
            winners=self._winners(keys, scores),
            scores={n: score for n, score in enumerate(scores, start=1) if score is not None},
            roles={number: seat.role for number, seat in seats.items() if seat},
        )
        players += [Player()] * unnamed
        return Entry(
            typed["version"], typed["date"], players, result, self._picks(), typed["notes"]
        )

    def _used_keys(self) -> list[str]:
        """Blank rows at the end are spare. A blank row before a used one is an unnamed seat."""
        keys = list(self.keys)
        while keys and not seat_id_of(keys[-1]) and self._is_blank(keys[-1]):
            keys.pop()
        return keys

    def _is_blank(self, key: str) -> bool:
        parts = ("name", "score", "won")
        return not any(self.data.get(f"{part}_{key}", "").strip() for part in parts)

    def _ticked(self, keys: list[str]) -> tuple[int, ...]:
        return tuple(n for n, key in enumerate(keys, start=1) if self.cleaned_data[f"won_{key}"])

    def _winners(self, keys: list[str], scores: list[float | None]) -> tuple[int, ...] | None:
        rule = self.cleaned_data["winners"]
        if rule == Winners.NOBODY:
            return ()
        if rule == Winners.EVERYONE:
            return tuple(range(1, len(scores) + 1))
        if ticked := self._ticked(keys):
            return ticked
        if rule in (Winners.HIGHEST, Winners.LOWEST) and not self.cleaned_data["abandoned"]:
            return best_seats(scores, lowest=rule == Winners.LOWEST)
        return None

    def _state(self) -> str:
        if self.cleaned_data["abandoned"]:
            return Playtest.State.ABANDONED.value
        # A game that was still in play when the form opened is ended by its table, not by a save.
        at_table = self.playtest.table_result.get("state") if self.playtest else None
        seen = self.cleaned_data["seen"]
        shown = seen.state if seen and seen.state != Playtest.State.ABANDONED else at_table
        in_play = shown == Playtest.State.PLAYING
        return (Playtest.State.PLAYING if in_play else Playtest.State.FINISHED).value

    def _picks(self) -> dict[str, str]:
        """Options that the form does not show stay as they were recorded."""
        picks = {o.name: self.cleaned_data[option_field(o.name)] for o in self.options}
        recorded = self.playtest.options if self.playtest else {}
        return {name: pick for name, pick in (recorded | picks).items() if pick != ""}
