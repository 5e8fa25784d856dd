"""A sheet made ready for one mode: its items by key, and the slots that they need."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from games.engine import EVERYONE, OWNER, Rules, Slot
from games.sheet.data.parts import Button, Counter, Deck, Sheet
from games.sheet.data.refs import EACH, OTHERS, PLACES, Comparison
from games.sheet.data.steps import Ask, Roll, Step, name_given
from games.sheet.data.walking import refs_in
from games.sheet.data.wording import narrows, zone_label
from games.sheet.plain import dice

_PUBLIC = {"round": 1, "turn": 0, "phase": 0, "turns": 0, "asking": ""}


class Planned(NamedTuple):
    step: Step
    # EACH or OTHERS if it happens once for each of those players.
    spread: str
    # Its comparisons: those that decide if it happens, and those that limit a question's choices.
    conditions: list[Comparison]
    narrowing: list[Comparison]


class Kit:
    def __init__(self, sheet: Sheet, shared: bool) -> None:
        self.sheet, self.shared = sheet, shared
        self.items: dict[str, Any] = {item.key: item for item in sheet.items()}
        self.plans = {button.key: list(_planned(button)) for button in sheet.buttons}
        self.pressed = [button for button in sheet.buttons if button.is_pressed]
        self.personal = {b.key for b in self.pressed if any(map(self.is_personal, refs_in(b)))}
        # Whether each player has their own, by "deck.zone".
        self.owned = {
            f"{deck.key}.{zone}": is_own
            for deck in sheet.decks
            for zone, is_own in deck.zones.items()
        }
        self._slots: dict[str, Slot] = {}
        for deck in sheet.decks:
            self._slots |= self._deck_slots(deck)

    def is_personal(self, ref: Any) -> bool:
        """Whether it matters who "the player" is."""
        if ref.whose not in ("", "left", "right", OTHERS):
            return False
        key, _, zone = ref.of.partition(".")
        item = self.items.get(key)
        if ref.kind == "counter" and isinstance(item, Counter):
            return item.kept != "shared"
        if ref.kind in ("place", "total") and isinstance(item, Deck):
            return item.zones.get(zone, False)
        return ref.kind in ("player", "team_of")

    def place(self, slot: str) -> tuple[Deck, Slot, int | None]:
        """The deck, declaration and owner of a slot of cards."""
        _, key, zone, *owner = slot.split(".")
        return self.items[key], self._slots[f"cards.{key}.{zone}"], int(owner[0]) if owner else None

    def places(self, players: int) -> Iterator[str]:
        for name, slot in self._slots.items():
            yield from (f"{name}.{seat}" for seat in range(players)) if slot.each_seat else [name]

    def slots(self, rules: Rules, members: dict[str, tuple[int, ...]]) -> dict[str, Slot]:
        slots = {name: Slot(name, "data", EVERYONE, start=start) for name, start in _PUBLIC.items()}
        slots["asked"] = Slot("asked", "data", EVERYONE if self.shared else OWNER, each_seat=True)
        if self.sheet.teams:
            is_secret = self.sheet.has_secret_teams
            slots["team"] = Slot("Team", "text", OWNER if is_secret else EVERYONE, each_seat=True)
            slots["allies"] = Slot("With", "text", OWNER, each_seat=True, hide_empty=True)
        for counter in self.sheet.counters:
            slots |= self._counter_slots(counter, members)
        return slots | self._slots | dice.SLOTS

    def _counter_slots(
        self, counter: Counter, members: dict[str, tuple[int, ...]]
    ) -> dict[str, Slot]:
        name, slot = f"counter.{counter.key}", Slot(counter.name, "counter", places=PLACES)
        if counter.kept == "team":
            return {
                f"{name}.{team.key}": replace(
                    slot,
                    label=f"{team.name} {counter.name}",
                    sees=members[team.key] if counter.secret else EVERYONE,
                )
                for team in self.sheet.teams
            }
        sees = OWNER if counter.secret else EVERYONE
        return {name: replace(slot, sees=sees, each_seat=counter.kept == "player")}

    def _deck_slots(self, deck: Deck) -> dict[str, Slot]:
        kinds = {
            "pile": Slot("", "pile", start=deck.cards.of),
            "row": Slot("", "row", EVERYONE),
            "hand": Slot("", "hand", EVERYONE if deck.hands == "open" else OWNER),
            "played": Slot("", "row", EVERYONE, hide_empty=True),
            "discards": Slot("", "pile", EVERYONE, hide_empty=True),
        }
        slots = {}
        for zone, is_own in deck.zones.items():
            label = zone_label(deck, zone, self.sheet)
            slots[f"cards.{deck.key}.{zone}"] = replace(
                kinds[zone], label=label[:1].upper() + label[1:], each_seat=is_own
            )
        return slots


def without_cards(sheet: Sheet) -> Sheet:
    """The sheet for a table that handles its own cards. What depends on them is done by hand."""

    def has_cards(piece: Any) -> bool:
        return any(ref.kind in ("place", "total") for ref in refs_in(piece))

    return replace(
        sheet,
        decks=(),
        buttons=tuple(button for button in sheet.buttons if not has_cards(button)),
        exits=tuple(each for each in sheet.exits if not has_cards(each)),
        endings=tuple(replace(e, when=()) if has_cards(e) else e for e in sheet.endings),
    )


def _planned(button: Button) -> Iterator[Planned]:
    """A step happens for each player if it mentions each player, or an answer that each gave."""
    of_each: set[str] = set()
    for step in button.steps:
        refs = [step.whom] if isinstance(step, Ask | Roll) else list(refs_in(step))
        spread = ""
        if any(ref.whose == OTHERS for ref in refs):
            spread = OTHERS
        elif any(ref.whose == EACH or ref.answer in of_each for ref in refs):
            spread = EACH
        if spread and name_given(step):
            of_each.add(name_given(step))
        narrowing = [test for test in step.when if narrows(test, step)]
        yield Planned(step, spread, [t for t in step.when if t not in narrowing], narrowing)
