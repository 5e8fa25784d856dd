from collections.abc import Iterator
from typing import Any
from uuid import uuid4

from django import forms

from designlab import limits
from designlab.designs.models import Version
from designlab.designs.refereeing import table_options
from designlab.playtests.by_hand import Entry, Player, has_fixed_seats
from designlab.playtests.models import OwnMeasure, Playtest
from designlab.playtests.own_measures import Count
from designlab.playtests.results import Result, best_seats
from designlab.playtests.testers import NAME_CHARACTERS
from designlab.web.forms import Day, LongText, VersionChoice
from designlab.web.playtests import measure_fields
from designlab.web.playtests.fields import Minutes, Score, SeenResult
from designlab.web.playtests.form_parts import Habits, Row, Sides, Together, Winners
from designlab.web.playtests.seat_rows import row_keys, seat_id_of
from designlab.web.playtests.summaries import title_of

TEAM_OR_ROLE_CHARACTERS = 100
SEAT_PARTS = ("name", "score", "won", "team", "role")


def option_field(name: str) -> str:
    """A parameter's name can be any text, and a field's name is also part of an element's id."""
    return f"option_{name.encode().hex()}"


class PlaytestForm(forms.Form):
    version = forms.Field()
    date = Day(required=False)
    kind = forms.ChoiceField(
        label="Kind of test", choices=[("", "Not noted"), *Playtest.Kind.choices], required=False
    )
    sides = forms.ChoiceField(
        label="Played as", choices=Sides.choices, required=False, widget=forms.RadioSelect
    )
    has_roles = forms.BooleanField(label="Roles", required=False)
    together = forms.ChoiceField(
        label="Against the game", choices=Together.choices, required=False, widget=forms.RadioSelect
    )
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
    # The keys of the measures that had a value when the form opened.
    counted = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        typed: dict[str, str],
        versions: list[Version],
        playtest: Playtest | None,
        *,
        check: bool,
        habits: Habits | None = None,
    ) -> None:
        super().__init__(typed if check else None, initial=dict(typed))
        self.playtest, self.habits = playtest, habits or Habits()
        self.by_seat = [m for m in self.habits.measures if m.kind == OwnMeasure.Kind.BY_SEAT]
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
        for measure in self.habits.measures:
            self.fields |= measure_fields.fields_for(measure, self.keys)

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
        for part in ("team", "role"):
            self.fields[f"{part}_{key}"] = forms.CharField(
                label=f"Seat {number} {part}",
                max_length=TEAM_OR_ROLE_CHARACTERS,
                required=False,
                widget=forms.TextInput({"list": f"{part}s", "placeholder": part.capitalize()}),
            )

    def rows(self) -> Iterator[Row]:
        for key in self.keys:
            name, score, won, team, role = (self[f"{part}_{key}"] for part in SEAT_PARTS)
            counts = [(m, self[measure_fields.field_name(m, key)]) for m in self.by_seat]
            yield Row(key, name, score, won, team, role, counts)

    def count_fields(self) -> list[forms.BoundField]:
        whole = [measure for measure in self.habits.measures if measure not in self.by_seat]
        return [self[measure_fields.field_name(measure)] for measure in whole]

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
        field = "together" if typed.get("sides") == Sides.TOGETHER else "winners"
        said, has_seats = typed.get(field), used or typed.get("players")
        if said == Winners.NOBODY and self._ticked(used):
            self.add_error(field, "A seat is ticked as a winner. Untick it, or change this.")
        if said in (Winners.EVERYONE, Together.WON, Together.LOST) and not has_seats:
            self.add_error(field, "Name the players, or give their number under “More”.")

    def entry(self) -> Entry:
        typed, keys = self.cleaned_data, self._used_keys()
        players = [Player(typed[f"name_{key}"], seat_id_of(key)) for key in keys]
        unnamed = (typed["players"] or len(keys)) - len(keys)
        scores = [typed[f"score_{key}"] for key in keys] + [None] * unnamed
        teams, roles = self._words("team", keys), self._words("role", keys)
        result = Result(
            state=self._state(),
            minutes=typed["minutes"],
            ending=typed["ending"],
            winners=self._winners(keys, scores, teams),
            scores={n: score for n, score in enumerate(scores, start=1) if score is not None},
            roles={number: role for number, role in enumerate(roles, start=1) if role},
            teams={number: team for number, team in enumerate(teams, start=1) if team},
            is_cooperative=typed["sides"] == Sides.TOGETHER,
        )
        return Entry(
            version=typed["version"],
            date=typed["date"],
            players=players + [Player()] * unnamed,
            result=result,
            options=self._picks(),
            notes=typed["notes"],
            kind=typed["kind"],
            counts=self._counts(keys, unnamed),
        )

    def _shows(self, part: str) -> bool:
        """What was typed in a box that has been hidden since counts for nothing."""
        sides = self.cleaned_data.get("sides")
        return {
            "won": sides != Sides.TOGETHER,
            "team": sides == Sides.TEAMS,
            "role": bool(self.cleaned_data["has_roles"]),
        }.get(part, True)

    def _words(self, part: str, keys: list[str]) -> list[str]:
        """Each seat's team or role. In any case it is the same one, spelt as it was before."""
        if not self._shows(part):
            return []
        known = self.habits.teams if part == "team" else self.habits.roles
        spellings = {word.casefold(): word for word in reversed(known)}
        words = [" ".join(self.cleaned_data[f"{part}_{key}"].split()) for key in keys]
        stored = {getattr(seat, part) for seat in self.stored.values()}
        spellings |= {word.casefold(): word for word in words if word in stored}
        return [spellings.setdefault(word.casefold(), word) for word in words]

    def _counts(self, keys: list[str], unnamed: int) -> dict[str, Count | None]:
        """A box that opened blank and stayed so clears nothing: a table may have filled it."""
        counts = {
            measure.key: measure_fields.count_in(self.cleaned_data, measure, keys, unnamed)
            for measure in self.habits.measures
        }
        counted = self.cleaned_data["counted"].split()
        return {key: n for key, n in counts.items() if n is not None or key in counted}

    def _used_keys(self) -> list[str]:
        """Blank rows at the end are spare. A blank row before a used one is an unnamed seat."""
        keys = list(self.keys)
        while keys and not seat_id_of(keys[-1]) and self._is_blank(keys[-1]):
            keys.pop()
        return keys

    def _is_blank(self, key: str) -> bool:
        parts = filter(self._shows, SEAT_PARTS)
        names = [f"{part}_{key}" for part in parts]
        names += [measure_fields.field_name(measure, key) for measure in self.by_seat]
        return not any(self.data.get(name, "").strip() for name in names)

    def _ticked(self, keys: list[str]) -> tuple[int, ...]:
        return tuple(n for n, key in enumerate(keys, start=1) if self.cleaned_data[f"won_{key}"])

    def _winners(
        self, keys: list[str], scores: list[float | None], teams: list[str]
    ) -> tuple[int, ...] | None:
        rule, everyone = self.cleaned_data["winners"], tuple(range(1, len(scores) + 1))
        if self.cleaned_data["sides"] == Sides.TOGETHER:
            return {Together.WON: everyone, Together.LOST: ()}.get(self.cleaned_data["together"])
        if rule == Winners.NOBODY:
            return ()
        if rule == Winners.EVERYONE:
            return everyone
        if ticked := self._ticked(keys):
            return ticked
        if rule in (Winners.HIGHEST, Winners.LOWEST) and not self.cleaned_data["abandoned"]:
            return best_seats(scores, teams, lowest=rule == Winners.LOWEST)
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
