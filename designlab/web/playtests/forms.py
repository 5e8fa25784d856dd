import json
from collections.abc import Iterator

from django import forms
from django.utils.html import format_html
from msgspec.structs import replace

from designlab import limits
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import table_options
from designlab.playtests.log.by_hand import Sitter, TypedPlay, has_fixed_seats
from designlab.playtests.log.option_words import options_of, pick_title
from designlab.playtests.log.own_measures import Count
from designlab.playtests.log.results import Result, Rule, best_seats, result_of, team_mates_differ
from designlab.playtests.models import OwnMeasure, Playtest
from designlab.playtests.testers.register import NAME_CHARACTERS
from designlab.web.edits import OPENED, EditForm, FieldClash, Value, opened_with
from designlab.web.forms import Day, LongText, Sending, VersionChoice
from designlab.web.playtests import measure_fields, prefill
from designlab.web.playtests.fields import Minutes, Score
from designlab.web.playtests.form_parts import (
    Habits,
    SeatRow,
    Sides,
    Together,
    Winners,
    option_field,
)
from designlab.web.playtests.seat_edits import merged_seats, with_shared_seats
from designlab.web.playtests.seat_rows import row_keys, seat_id_of

TEAM_OR_ROLE_CHARACTERS = 100
SEAT_PARTS = ("name", "score", "won", "team", "role")
BY_SCORE = (Rule.HIGHEST, Rule.LOWEST)


class PlaytestForm(EditForm):
    version = forms.Field()
    date = Day(required=False)
    kind = forms.ChoiceField(
        label="Kind of test", choices=[("", "Not noted"), *Playtest.Kind.choices], required=False
    )
    sides = forms.ChoiceField(
        label="Played as", choices=Sides.choices, required=False, widget=forms.RadioSelect
    )
    has_roles = forms.BooleanField(label="Roles", required=False)
    seat_order_known = forms.BooleanField(label="Listed in playing order", required=False)
    shared_scores = forms.BooleanField(label="Each score is the whole team's", required=False)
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
    sending = Sending()
    most_seats = limits.PLAYTEST_SEATS

    def __init__(
        self,
        typed: dict[str, str],
        versions: list[Version],
        playtest: Playtest | None,
        *,
        check: bool,
        habits: Habits | None = None,
        now: dict[str, Value] | None = None,
    ) -> None:
        """`now` stands in for the stored values, for someone who may not see them all."""
        self.now = now or (prefill.stored_values(playtest) if playtest else {})
        self.seat_clashes: list[FieldClash] = []
        opened = opened_with(typed) if check and playtest else None
        if opened:
            typed = with_shared_seats(typed, row_keys(typed), opened, self.now)
            keys, self.seat_clashes = merged_seats(opened, row_keys(typed), self.now)
            typed = typed | {"rows": " ".join(keys)}
        super().__init__(typed if check else None, initial=dict(typed))
        self.playtest, self.habits = playtest, habits or Habits()
        self.by_seat = [m for m in self.habits.measures if m.kind == OwnMeasure.Kind.BY_SEAT]
        self.seats = {seat.pk: seat for seat in playtest.seats.all()} if playtest else {}
        self.has_fixed_seats = bool(playtest and has_fixed_seats(playtest))
        self.keys = row_keys(typed)
        self.has_draft = any(version.is_draft for version in versions)
        self.fields["version"] = choice = VersionChoice(versions, blank="Not sure")
        version = choice.versions.get(typed.get("version", ""))
        self.options = table_options(version.content) if version else []
        if version:
            self._add_options(version)
        for number, key in enumerate(self.keys, start=1):
            self._add_seat(number, key)
        for measure in self.habits.measures:
            self.fields |= measure_fields.fields_for(measure, self.keys)
        if opened:
            self.data = {**typed, OPENED: json.dumps(self._as_opened(opened))}

    def stored(self) -> dict[str, Value]:
        if not self.playtest:
            return {}
        return {name: self.now.get(name, self._blank(name)) for name in self._compared()}

    def opened(self) -> str:
        """Rearranging the form saves nothing, so it keeps what it was first opened with."""
        if not self.playtest:
            return ""
        values = json.dumps(self.now) if self.is_bound else self.initial.get(OPENED, "")
        return format_html('<input type="hidden" name="{}" value="{}">', OPENED, values)

    def full_clean(self) -> None:
        super().full_clean()
        if self.seat_clashes:
            self.clashes += tuple(self.seat_clashes)
            self.add_error(None, "The players were also changed somewhere else.")

    def _blank(self, name: str) -> Value:
        return False if isinstance(self.fields[name], forms.BooleanField) else ""

    def _as_opened(self, opened: dict[str, Value]) -> dict[str, Value]:
        """A box that had nothing stored, or that was added since, opened blank."""
        shown = {f"_{key}" for key in self.keys if f"name_{key}" in self.data}
        unshown = tuple({f"_{key}" for key in self.keys} - shown)
        kept = {name: value for name, value in opened.items() if not name.endswith(unshown)}
        return {name: self._blank(name) for name in self.stored()} | kept

    def _add_options(self, version: Version) -> None:
        words = options_of(version.content)
        for option in self.options:
            name, (label, picks) = option_field(option.name), words[option.name]
            if recorded := str(self.now.get(name, "")):
                picks.setdefault(recorded, pick_title(recorded))
            self.fields[name] = forms.ChoiceField(
                label=label, choices=[*picks.items(), ("", "Not sure")], required=False
            )
            if self.initial.get(name) not in ("", *picks):
                self.initial = {**self.initial, name: "" if self.playtest else option.value}

    def _add_seat(self, number: int, key: str) -> None:
        seat = self.seats.get(seat_id_of(key) or 0)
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

    def rows(self) -> Iterator[SeatRow]:
        for key in self.keys:
            name, score, won, team, role = (self[f"{part}_{key}"] for part in SEAT_PARTS)
            counts = [(m, self[measure_fields.field_name(m, key)]) for m in self.by_seat]
            yield SeatRow(key, name, score, won, team, role, counts)

    def count_fields(self) -> list[forms.BoundField]:
        whole = [measure for measure in self.habits.measures if measure not in self.by_seat]
        return [self[measure_fields.field_name(measure)] for measure in whole]

    def option_fields(self) -> list[forms.BoundField]:
        return [self[option_field(option.name)] for option in self.options]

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
        if not self.errors and self._shares_scores():
            scores = [typed[f"score_{key}"] for key in used]
            if team_mates_differ(scores, self._words("team", used)):
                self.add_error(
                    "shared_scores", "Team-mates' scores differ. Untick this to add them up."
                )

    def entry(self) -> TypedPlay:
        typed, keys = self.cleaned_data, self._used_keys()
        players = [Sitter(typed[f"name_{key}"], seat_id_of(key)) for key in keys]
        unnamed = (typed["players"] or len(keys)) - len(keys)
        scores = [typed[f"score_{key}"] for key in keys] + [None] * unnamed
        teams, roles = self._words("team", keys), self._words("role", keys)
        winners = self._winners(keys, scores, teams)
        result = Result(
            state=self._state(),
            minutes=typed["minutes"],
            ending=typed["ending"],
            winners=winners,
            scores={n: score for n, score in enumerate(scores, start=1) if score is not None},
            roles={number: role for number, role in enumerate(roles, start=1) if role},
            teams={number: team for number, team in enumerate(teams, start=1) if team},
            is_cooperative=typed["sides"] == Sides.TOGETHER,
            decided_by=self._rule(winners, scores, teams),
            shared_scores=self._shares_scores() if any(teams) else None,
        )
        return TypedPlay(
            version=typed["version"],
            date=typed["date"],
            players=players + [Sitter()] * unnamed,
            result=result,
            options=self._picks(),
            notes=typed["notes"],
            kind=typed["kind"],
            counts=self._counts(keys, unnamed),
            seat_order_known=typed["seat_order_known"],
        )

    def seen(self) -> Result | None:
        """The stored result as this form shows it. What is sent back alike is no correction."""
        if not self.playtest:
            return None
        result = result_of(self.playtest)
        rule = str(self.now["winners"])
        return replace(
            result,
            minutes=prefill.shown_minutes(result.minutes),
            decided_by=rule if rule in BY_SCORE else self._said(result.winners),
        )

    def _shares_scores(self) -> bool:
        return self._shows("team") and bool(self.cleaned_data["shared_scores"])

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
        stored = {getattr(seat, part) for seat in self.seats.values()}
        spellings |= {word.casefold(): word for word in words if word in stored}
        return [spellings.setdefault(word.casefold(), word) for word in words]

    def _counts(self, keys: list[str], unnamed: int) -> dict[str, Count | None]:
        """A blank box clears only what was stored when the form was read."""
        counts = {
            measure.key: measure_fields.count_in(self.cleaned_data, measure, keys, unnamed)
            for measure in self.habits.measures
        }
        counted = self.playtest.measures if self.playtest else {}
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
        return self._ticked(keys) or self._best(scores, teams)

    def _best(self, scores: list[float | None], teams: list[str]) -> tuple[int, ...] | None:
        rule = self.cleaned_data["winners"]
        if rule not in BY_SCORE or self.cleaned_data["abandoned"]:
            return None
        return best_seats(scores, teams, lowest=rule == Rule.LOWEST, shared=self._shares_scores())

    def _rule(
        self, winners: tuple[int, ...] | None, scores: list[float | None], teams: list[str]
    ) -> str:
        """Ticks that overrule the scores go on doing so when a score is corrected."""
        rule: str = self.cleaned_data["winners"]
        if rule in BY_SCORE and self._shows("won") and winners == self._best(scores, teams):
            return rule
        return self._said(winners)

    def _said(self, winners: tuple[int, ...] | None) -> str:
        return Rule.TICKED if winners and self._shows("won") else ""

    def _state(self) -> str:
        if self.cleaned_data["abandoned"]:
            return Playtest.State.ABANDONED.value
        # A game that is still in play is ended by its table, not by a save.
        shown = self.playtest.state if self.playtest else None
        if self.playtest and shown == Playtest.State.ABANDONED:
            shown = self.playtest.table_result.get("state")
        in_play = shown == Playtest.State.PLAYING
        return (Playtest.State.PLAYING if in_play else Playtest.State.FINISHED).value

    def _picks(self) -> dict[str, str]:
        """Options that the form does not show stay as they were recorded."""
        picks = {o.name: self.cleaned_data[option_field(o.name)] for o in self.options}
        recorded = self.playtest.options if self.playtest else {}
        return {name: pick for name, pick in (recorded | picks).items() if pick != ""}
