"""The leak tests: change a secret, play on, and see whether anyone else can tell."""

from collections.abc import Collection, Iterator
from random import Random
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from games.engine.conformance.runs import Move, Run
from games.engine.contract.cards import Piece
from games.engine.contract.chance import Seeded
from games.engine.contract.errors import Refused
from games.engine.contract.fields import Field, Pick
from games.engine.contract.referee import Referee
from games.engine.contract.rules import TABLE, Action
from games.engine.contract.table import Table
from games.engine.contract.view import View
from games.engine.state.moves import checked, offers_to, offers_to_people, play
from games.engine.state.screen import draw_table
from games.engine.state.table_state import ALL_BITS, Event, State, bit_of

MOMENTS_TRIED = 24
MOVES_FOLLOWED = 8


class Secrets(Struct, frozen=True):
    """What a game hides besides its face-down cards, which are always tested."""

    # Verbs whose values, and the choice between which, only the chooser may know.
    choices: Collection[str] = ()
    # Names of cards that make their holder a secret actor.
    role_cards: Collection[str] = ()
    # Secret values that each seat has, such as "role" for "role.0", "role.1"...
    role_values: Collection[str] = ()
    # Steps and verbs at which the rules let something out without showing the card itself.
    reveals: Collection[str] = ()


class Change(Struct, frozen=True):
    """Another world that `viewer` should take for the real one, until they see any of `cards`."""

    what: str
    viewer: int
    state: State
    cards: Collection[int] = ()
    action: Action | None = None


def check_secrets(run: Run, secrets: Secrets) -> None:
    rng = Random(run.name)
    for start in sorted(rng.sample(range(len(run.moves)), min(MOMENTS_TRIED, len(run.moves)))):
        moves = run.moves[start : start + MOVES_FOLLOWED]
        for change in _changes(run.referee, moves[0], secrets, rng):
            if part := _first_difference(run.referee, moves, change, secrets, rng):
                viewer = "an onlooker" if change.viewer == TABLE else f"seat {change.viewer}"
                raise run.fail(
                    f"{viewer} can tell from the {part} that {change.what} (move {start + 1})."
                )


def _changes(referee: Referee, move: Move, secrets: Secrets, rng: Random) -> Iterator[Change]:
    state = move.before
    viewer = rng.choice([TABLE, *range(state.rules.seats)])
    yield from _card_swaps(state, viewer, secrets, rng)
    others = [seat for seat in range(state.rules.players) if seat != viewer]
    for role in secrets.role_values if len(others) > 1 else ():
        twin = state.copy()
        one, other = (f"{role}.{seat}" for seat in rng.sample(others, 2))
        twin.values[one], twin.values[other] = state.values.get(other), state.values.get(one)
        yield Change(f"{one} and {other} were swapped", viewer, twin)
    if move.action.verb in secrets.choices and move.seat != viewer:
        action = _secret_choice(referee, View(state, move.seat), secrets, rng)
        cards = _known_only_to(state, move.seat, viewer)
        yield Change(f"seat {move.seat} chose otherwise", viewer, state.copy(), cards, action)


def _card_swaps(state: State, viewer: int, secrets: Secrets, rng: Random) -> Iterator[Change]:
    hidden = _hidden_cards(state, viewer)
    # Most hidden cards lie idle in a deck; those that a player holds are the ones that leak.
    held = [card for card in hidden if state.slots[state.where[card.id]].owner is not None]
    for one in [
        *rng.sample(held or hidden, min(2, len(held or hidden))),
        *(card for card in hidden if card.name in secrets.role_cards),
    ]:
        backs = {column for slot in state.slots.values() for column in slot.columns}
        alike = [
            card
            for card in (held if one.name in secrets.role_cards else hidden)
            if card.list_name == one.list_name
            and card.key != one.key
            and all(card.cells.get(column) == one.cells.get(column) for column in backs)
        ]
        if alike:
            other, twin = rng.choice(alike), state.copy()
            # The faces trade places and the ids stay, so the same moves and chance still fit.
            for old, new in ((one, other), (other, one)):
                zone = twin.zones[twin.where[old.id]]
                zone[zone.index(old)] = twin.pieces[old.id] = replace(new, id=old.id)
            what = f"{one.name} and {other.name} were swapped"
            yield Change(what, viewer, twin, (one.id, other.id))


def _hidden_cards(state: State, viewer: int) -> list[Piece]:
    return [card for card in state.pieces if not _sees(state, viewer, card)]


def _known_only_to(state: State, seat: int, viewer: int) -> list[int]:
    """The cards that a secret choice of this seat could be about."""
    return [card.id for card in _hidden_cards(state, viewer) if _sees(state, seat, card)]


def _sees(state: State, viewer: int, card: Piece) -> bool:
    return card in View(state, viewer).cards(state.where[card.id])


def _secret_choice(referee: Referee, view: View, secrets: Secrets, rng: Random) -> Action:
    offers = [
        offer
        for offer in referee.offers(view)
        # A swap may have left a seat with nothing to pick from.
        if offer.verb in secrets.choices and all(map(_can_fill, offer.fields.values()))
    ]
    return referee.random_action(view, rng.choice(offers), rng) if offers else Action("")


def _can_fill(field: Field) -> bool:
    return not isinstance(field, Pick) or len(field.options) >= field.least


class _World:
    """One way that the game could be going, and all that one viewer gets to know of it."""

    def __init__(self, referee: Referee, state: State, viewer: int) -> None:
        self.referee, self.state, self.viewer = referee, state, viewer
        self.table = Table(state, Seeded("leaks"))
        self.steps: set[str] = set()
        self.events: list[Event] = []
        state.listeners = [(bit_of(viewer), self.events.append)]

    def __getattr__(self, step: str) -> Any:
        """Stands in for the referee, to note which steps the agenda runs."""
        self.steps.add(step)
        return getattr(self.referee, step)

    def moved(self, seat: int, action: Action) -> bool:
        view = View(self.state, seat)
        try:
            offers = offers_to(self.referee, self.state, view)
            offer, action = checked(self.referee, view, offers, action)
        except Refused:
            return False
        self.steps.add(action.verb)
        play(cast(Referee, self), self.state, self.table, seat, offer, action)
        return True

    def has_revealed(self, change: Change, secrets: Secrets) -> bool:
        return (
            self.state.outcome is not None
            or not self.steps.isdisjoint(secrets.reveals)
            or any(event.card and event.card.id in change.cards for event in self.events)
            or any(_sees(self.state, self.viewer, self.state.pieces[id]) for id in change.cards)
        )

    def known(self) -> dict[str, Any]:
        referee, state, view = self.referee, self.state, View(self.state, self.viewer)
        said = [(*effect, ALL_BITS)[1:3] for effect in self.table.effects if effect[0] == "say"]
        offers = offers_to_people(referee, state, view)
        table = draw_table(view, state.slots, [""] * state.rules.seats)
        return {
            "seats awaited": view.awaited,
            "log": [text for text, audience in said if audience & bit_of(self.viewer)],
            "table": table,
            "values": {name: view.get(name) for name in state.slots},
            "offers": offers,
            "screen": referee.dressed(view, replace(table, offers=offers)),
            "prompt": (referee.status(view), referee.prompt(view), referee.board(view)),
            "events": self.events,
        }


def _first_difference(
    referee: Referee, moves: list[Move], change: Change, secrets: Secrets, rng: Random
) -> str | None:
    real = _World(referee, moves[0].before.copy(), change.viewer)
    twin = _World(referee, change.state, change.viewer)
    for move in moves:
        if not real.moved(move.seat, move.action):
            return None
        action = change.action if change.action and move is moves[0] else move.action
        if not twin.moved(move.seat, action):
            # A seat that has become the secret actor, or stopped being it, has other choices.
            if move.action.verb not in secrets.choices or move.seat == change.viewer:
                return None
            at_stake = _known_only_to(twin.state, move.seat, change.viewer)
            change = replace(change, cards=[*change.cards, *at_stake])
            other = _secret_choice(referee, View(twin.state, move.seat), secrets, rng)
            if not twin.moved(move.seat, other):
                return None
        if real.has_revealed(change, secrets) or twin.has_revealed(change, secrets):
            return None
        if real.table.outcomes != twin.table.outcomes:
            # Another choice left other cards in a pile, so luck itself has parted the two.
            return None
        theirs = twin.known()
        if part := next((name for name, it in real.known().items() if it != theirs[name]), None):
            return part
    return None
