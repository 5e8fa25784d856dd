"""What a page offers to compare, and to narrow its playtests by."""

from itertools import combinations
from typing import NamedTuple
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest

from designlab.analysis.pairs import spoken
from designlab.analysis.plays import BY_HAND, UNKNOWN_KIND, Filters, ways_played
from designlab.designs.models import Game, Version
from designlab.designs.referee.engine_input import table_options
from designlab.errors import Refusal
from designlab.playtests.models import Playtest
from designlab.stats.wording import counted
from games.engine.contract.referee import MODES

PATCHED = {"no": False, "only": True}
KINDS = {kind.value: str(kind.label) for kind in Playtest.Kind} | {UNKNOWN_KIND: "Kind not noted"}
# An option with more choices is offered only as its usual value against each other one.
FEW_CHOICES = 3


class OptionLink(NamedTuple):
    option: str
    a: str
    b: str
    query: str


def option_links(version: Version) -> list[OptionLink]:
    return [
        OptionLink(
            option.label or spoken(option.name),
            spoken(a),
            spoken(b),
            urlencode({"b": version.ref, "option": option.name, "a_value": a, "b_value": b}),
        )
        for option in table_options(version.content)
        for a, b in combinations(option.choices, 2)
        if len(option.choices) <= FEW_CHOICES or option.value in (a, b)
    ]


class FilterForm(forms.Form):
    """Has a field only where the game's playtests differ, or where a filter is on."""

    def __init__(self, filters: Filters, ways: list[Filters]) -> None:
        patched = next((key for key, flag in PATCHED.items() if flag == filters.is_patched), "")
        super().__init__(initial={**vars(filters), "patched": patched})
        self.filters = filters
        counts = sorted({way.players for way in (*ways, filters) if way.players})
        if filters.players or len(counts) > 1:
            self._offer("players", "Any player count", {n: counted(n, "player") for n in counts})
        used = {way.mode for way in (*ways, filters)}
        modes = {k: name for k, name in (MODES | {BY_HAND: "No table"}).items() if k in used}
        if filters.mode or len(modes) > 1:
            self._offer("mode", "Any mode", modes)
        if patched or any(way.is_patched for way in ways):
            self._offer("patched", "Patched or not", {"no": "Not patched", "only": "Patched only"})
        tried = {way.kind for way in (*ways, filters)}
        kinds = {kind: name for kind, name in KINDS.items() if kind in tried}
        if filters.kind or len(kinds) > 1:
            self._offer("kind", "Any kind of test", kinds)

    def _offer(self, name: str, anything: str, choices: dict[int, str] | dict[str, str]) -> None:
        self.fields[name] = forms.ChoiceField(
            choices=[("", anything), *choices.items()],
            required=False,
            widget=forms.Select({"aria-label": name.capitalize()}),
        )


def filter_form(request: HttpRequest, game: Game) -> FilterForm:
    names = ("players", "mode", "patched", "kind")
    players, mode, patched, kind = (request.GET.get(name, "") for name in names)
    is_known = mode in ("", BY_HAND, *MODES) and patched in ("", *PATCHED) and kind in ("", *KINDS)
    if not is_known:
        raise Refusal("This address asks for a filter that does not exist.")
    filters = Filters(players_from(players) if players else None, mode, PATCHED.get(patched), kind)
    return FilterForm(filters, ways_played(game))


def asked_bots(request: HttpRequest) -> str:
    """The bots' player count follows the filter, until one is picked for them."""
    return request.GET.get("bots") or request.GET.get("players", "")


def players_from(typed: str) -> int:
    if not (typed.isdecimal() and len(typed) <= 3 and int(typed)):
        raise Refusal("Choose how many players, as a whole number from 1.")
    return int(typed)
