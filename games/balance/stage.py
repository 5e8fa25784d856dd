"""A sheet laid out for one number of players, with what its experiments look up."""

from functools import cached_property

from games.balance.evidence import CARD
from games.balance.solving import Position, solved
from games.balance.subjects import Reading
from games.sheet.machine.layout import Layout
from games.sheet.machine.program import Holding
from games.sheet.machine.values import Card, Item, Player, Row, Value


class Stage:
    def __init__(self, layout: Layout, reading: Reading) -> None:
        """The layout's code is compiled as live."""
        self.layout, self.reading = layout, reading
        self.subjects = reading.cards(layout) | reading.options
        self._dealt = {card.list_name for card in layout.cards}
        places = {at: held for at, held in layout.held.items() if held.holding.is_place}
        on_table = {held.holding.key for held in places.values() if held.owner is None}
        unasked = {key for key in on_table if not reading.is_asked_from(key)}
        # A card that is drawn to one of these just happens to the current player, as an event.
        self.event_places = {at for at, held in places.items() if held.holding.key in unasked}
        self.in_own_sets = {
            CARD + card.name for card in layout.cards if layout.homes[card.index] in layout.holders
        }
        # What a player can lead in, and whether it is by having more (1) or less (-1).
        self.yardsticks: dict[str, tuple[Holding, int]] = {}

    @cached_property
    def solution(self) -> Position | None:
        return None if self.reading.has_secret_blocks else solved(self.layout)

    def subject_of(self, value: Value) -> str | None:
        """Naming a card, as in a guess, is no use of it."""
        is_subject = type(value) is Card or (
            type(value) is Row and value.list_name not in self._dealt
        )
        return CARD + value.name if is_subject else None

    def is_held(self, item: Item, player: Player, state: list[Value]) -> bool:
        return type(item) is Card and self.layout.holders.get(state[item.base]) is player

    def is_gained_by_choice(self, item: Item, player: Player, state: list[Value]) -> bool:
        """It is taken from elsewhere, drafted, or one of the player's own set.

        Otherwise the player was dealt it. To forbid playing such a card would only clog a hand,
        and would make the worst card of a trick-taking game look like the best.
        """
        if not self.is_held(item, player, state):
            return True
        is_own = self.layout.holders.get(self.layout.homes[item.index]) is player
        return is_own or self.layout.held[state[item.base]].holding.key in self.reading.passed
