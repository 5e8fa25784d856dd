"""Wording a tap's events for every reader, and writing the lines to the log."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from games.engine import Table, listed
from games.engine.state.table_state import ALL_BITS, ONLOOKER_BIT
from games.sheet.machine.values import Item, Player, text_of
from games.sheet.table.telling import events as happened
from games.sheet.table.telling import words
from games.sheet.table.telling.answers import answer_clause, is_told_by
from games.sheet.table.telling.cards import deal_clauses, move_clause, shuffle_clause
from games.sheet.table.telling.changes import change_clauses
from games.sheet.table.telling.clauses import BREAK, Clause, Placed, sentences
from games.sheet.table.telling.events import Answered, Changed, Event, Gathered, Moved, Shuffled

MOST_LINES = 60
UNTOLD = "More happens here than the log can tell."
MOST_CHARACTERS = 1_000
MOST_DICE_NAMED = 20
# How far an answer looks ahead for what it led to.
LOOKED_AHEAD = 6


def tell(table: Table, events: Sequence[Event], playing: Item | None = None) -> None:
    """Each reader's lines come from their own events alone, so not even a merge gives one away."""
    seats = [1 << seat for seat in range(table.rules.players)]
    readers: dict[tuple[int, int, str], int] = {}
    for reader in (ONLOOKER_BIT, *seats):
        lines = _capped(list(sentences(_Story(reader, events, playing, len(seats)).clauses())))
        last, order = -1, 0
        for number, text in lines:
            last, order = number, (order + 1) * (number == last)
            key = (number, order, text)
            readers[key] = readers.get(key, 0) | reader
    for (_, _, text), audience in sorted(readers.items(), key=lambda line: line[0][:2]):
        text = text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + "…"
        if audience == ONLOOKER_BIT | sum(seats):
            table.say(text)
        elif audience & ONLOOKER_BIT:
            table.record("say", text, ALL_BITS & ~(sum(seats) & ~audience))
        else:
            table.record("say", text, audience)


def _capped(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    if len(lines) <= MOST_LINES:
        return lines
    half = MOST_LINES // 2
    gap = (lines[half][0], UNTOLD)
    return [*lines[:half], gap, *lines[1 - half :]]


class _Story:
    def __init__(
        self, reader: int, events: Sequence[Event], playing: Item | None, players: int
    ) -> None:
        self.reader, self.playing, self.players = reader, playing, players
        self.numbers = [n for n, event in enumerate(events) if event.setting.audience & reader]
        self.events = [events[number] for number in self.numbers]
        self._told: set[int] = set()
        # Where several roll between turns, even the first seat rolls as a player.
        rolls = [event for event in self.events if isinstance(event, happened.Rolled)]
        self._all_roll = players == 1 or len({roll.setting.actor for roll in rolls}) > 1

    def clauses(self) -> Iterator[Placed]:
        held: tuple[Answered, Placed] | None = None
        for index, event in enumerate(self.events):
            if id(event) in self._told:
                continue
            for clause in self._clauses(index, event):
                if held and not is_told_by(held[0], held[1].clause, clause):
                    yield held[1]
                number, is_secret = self.numbers[index], event.setting.is_secret
                held, placed = None, Placed(number, self._cause(event), is_secret, clause)
                if isinstance(event, Answered):
                    held = (event, placed)
                else:
                    yield placed
        if held:
            yield held[1]

    def _cause(self, event: Event) -> Item | None:
        cause = (isinstance(event, Answered) and event.about) or event.setting.cause
        if cause is None or not cause.audience & self.reader or cause.value is self.playing:
            return None
        item: Item = cause.value
        return item

    def _run(self, index: int, is_alike: Callable[[Event], bool]) -> list[Event]:
        """This event and those like it that follow at once, which are then told."""
        first, run = self.events[index], []
        for at in range(index, len(self.events)):
            event = self.events[at]
            if not is_alike(event) or self._cause(event) is not self._cause(first):
                break
            run.append(event)
            self._told.add(id(event))
        return run

    def _clauses(self, index: int, event: Event) -> Iterator[Clause]:
        reader = self.reader
        match event:
            case Answered():
                ahead = self.events[index + 1 : index + 1 + LOOKED_AHEAD]
                later = list(takewhile(lambda each: not isinstance(each, Answered), ahead))
                clause, told = answer_clause(reader, event, later, None if index else self.playing)
                self._told.add(id(told))
                yield from [clause] if clause else []
            case Changed():
                actor = event.setting.actor
                run = self._run(
                    index, lambda e: isinstance(e, Changed) and e.setting.actor is actor
                )
                yield from change_clauses(reader, [e for e in run if isinstance(e, Changed)])
            case Moved(how="deal"):
                run = self._run(index, lambda each: isinstance(each, Moved) and each.how == "deal")
                deals = [each for each in run if isinstance(each, Moved)]
                for _, alike in groupby(deals, lambda each: each.place.holding):
                    yield from deal_clauses(reader, list(alike), self.players)
            case Moved():
                yield move_clause(reader, self._merged(index, event))
            case Gathered() | Shuffled():
                yield self._shuffled(index, event)
            case happened.Rolled():
                yield self._rolled(event)
            case happened.Picked(name=name, picked=picked):
                chosen = words.things_for(reader, picked)
                yield Clause(f"chance picks {chosen} as the {words.noun(name)}")
            case happened.Shown():
                yield self._shown(event)
            case happened.Did(player=player, words=deed):
                yield Clause(deed, player)
            case happened.Said(text=text):
                yield Clause(text, is_verbatim=True)
            case happened.ByHand(user=user):
                yield Clause(f"{user.name}, by hand" if user else "By hand", is_lead=True)
            case happened.TurnBegan():
                yield BREAK

    def _merged(self, index: int, first: Moved) -> Moved:
        def is_alike(event: Event) -> bool:
            way = isinstance(event, Moved) and (event.how, event.sources, event.place)
            return way == (first.how, first.sources, first.place)

        run = [each for each in self._run(index, is_alike) if isinstance(each, Moved)]
        cards = tuple(card for each in run for card in each.cards)
        return replace(first, cards=cards, is_all=run[-1].is_all)

    def _shuffled(self, index: int, event: Gathered | Shuffled) -> Clause:
        following = self.events[index + 1 : index + 2]
        for each in following if isinstance(event, Gathered) else ():
            if isinstance(each, Shuffled) and each.place == event.place:
                self._told.add(id(each))
                return shuffle_clause(each, was_gathered=True)
        return shuffle_clause(event)

    def _rolled(self, event: happened.Rolled) -> Clause:
        faces = listed(map(text_of, event.faces[:MOST_DICE_NAMED]))
        if len(event.faces) > MOST_DICE_NAMED:
            faces = f"{len(event.faces):,} dice"
        if event.setting.is_acting or self._all_roll:
            return Clause(f"rolls {faces}", event.setting.actor)
        die = f"the {words.noun(event.die)} shows" if len(event.faces) == 1 else "the dice show"
        return Clause(f"{die} {faces}")

    def _shown(self, event: happened.Shown) -> Clause:
        holders = {thing.holder for thing in event.things}
        shown = words.things_for(self.reader, event.things, words.MOST_SHOWN)
        to = "" if event.to is None else f" to {listed(player.name for player in event.to)}"
        if len(holders) == 1 and isinstance(holder := holders.pop(), Player):
            if event.to == (holder,):
                return Clause(f"looks at {shown}", holder)
            return Clause(f"shows {shown}{to}", holder)
        return Clause(f"{shown} {'is' if len(event.things) == 1 else 'are'} shown{to}")
