"""An old table's effects, under the names that the converted sheet gives its places and values."""

from collections.abc import Iterator
from typing import Any

import msgspec

from games.engine import Card, Referee
from games.engine.state.header import read_card
from games.sheet.first_format.draft import Draft
from games.sheet.first_format.names import key_of
from games.sheet.looks.stored import slot_name
from games.sheet.table import names

Effect = list[Any]
_OWN_VALUES = {"round": names.ROUND, "turn": names.TURN, "turns": "#turns passed"}
# Before whatever else the old referee kept, which a counter might now share a name with.
_RETIRED = "#retired."


class LogNames:
    def __init__(self, draft: Draft, referee: Referee, players: int) -> None:
        self.draft, self._referee, sheet = draft, referee, draft.sheet
        self._teams = {team.name: index for index, team in enumerate(sheet.teams)}
        seats = [(f".{seat}", "player", seat) for seat in range(players)]
        owners = {
            "shared": [("", "", 0)],
            "player": seats,
            "team": [(f".{team.key}", "team", index) for index, team in enumerate(sheet.teams)],
        }
        kept = [(f"counter.{each.key}", each.key, each.kept) for each in sheet.counters]
        places = [
            (f"cards.{deck.key}.{zone}", f"{deck.key}.{zone}", "player" if is_own else "shared")
            for deck in sheet.decks
            for zone, is_own in deck.zones.items()
        ]
        # The new name of each slot, by its old one.
        self.slots = {
            old + suffix: slot_name(key_of(draft.titles[key]), owner, index)
            for old, key, whose in (*kept, *places)
            for suffix, owner, index in owners[whose]
        }

    def helper(self, wanted: str, seat: int | None = None) -> str | None:
        """The slot of a working value, if the text has it."""
        name = self.draft.helpers.get(wanted if seat is None else f"each:{wanted}")
        return name and slot_name(key_of(name), "" if seat is None else "player", seat or 0)

    def renamed(self, effects: list[Effect]) -> Iterator[Effect]:
        for effect in effects:
            match effect:
                case ["set", name, value]:
                    yield ["set", *self._value(name, value)]
                case ["move", piece, place, *rest]:
                    yield ["move", piece, self.slots.get(place, place), *rest]
                case ["shuffle", place]:
                    yield ["shuffle", self.slots[place]]
                case ["add", list_name, key, place]:
                    yield ["add", list_name, key, self.slots[place]]
                case ["card", list_name, record]:
                    card = read_card(self._referee, list_name, msgspec.convert(record, Card), [])
                    yield ["card", list_name, msgspec.to_builtins(card)]
                case _:
                    yield effect

    def _value(self, name: str, value: Any) -> tuple[str, Any]:
        kind, _, seat = name.partition(".")
        if kind == "team":
            team = self._teams.get(value)
            return slot_name("team", "player", int(seat)), None if team is None else {"team": team}
        if name == "phase" and (phase := self.helper("phase")):
            return phase, self.draft.titles[self.draft.sheet.phases[value].key]
        if name == "turn" and self.draft.sheet.play.turns == "none":
            return _RETIRED + name, value
        return self.slots.get(name) or _OWN_VALUES.get(name) or _RETIRED + name, value
