"""One tap at a sheet's table: load the machine, let it run, and write down what came of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from games.engine import TABLE, Table
from games.engine.state.table_state import ALL_BITS
from games.sheet.machine.program import AT, PLAYER, PLAYERS, ROUNDS_BEGUN, ROUTINE, TURN
from games.sheet.machine.values import Item, Player
from games.sheet.table import names
from games.sheet.table.hands import LUCK
from games.sheet.table.live import Live
from games.sheet.table.position import position_of
from games.sheet.table.script import Script
from games.sheet.table.telling.events import Answered, Did, Event, Moved, Setting
from games.sheet.table.telling.story import tell
from games.sheet.table.telling.words import name_of


@contextmanager
def tapping(
    script: Script,
    table: Table,
    is_shared: bool,
    load: Callable[[Script, Table, bool], Live] = Live,
) -> Iterator[Live]:
    """What is done inside it must leave the machine at a move, with its choices listed."""
    if table.get(names.SALT) is None:
        table.set(names.SALT, table.app_chance(LUCK))
    machine = load(script, table, is_shared)
    before = _moment(machine)
    yield machine
    machine.shut_eyes(False)
    machine.write_values()
    _tell(machine)
    table.interrupt()
    table.add(names.TAPS)
    if machine.outcome:
        table.wait_secretly(False)
        machine.write_outcome()
    else:
        _pause(machine, before)
    _note_repeats(machine)


def _moment(machine: Live) -> tuple[Any, ...]:
    """The same for as long as one move waits, whoever has answered it."""
    stops = machine.layout.program.stops
    frames = [(frame[ROUTINE].key, stops[frame[AT]].name, frame[PLAYER]) for frame in machine.stack]
    return (*frames, machine.state[TURN], machine.state[ROUNDS_BEGUN])


def _pause(machine: Live, before: tuple[Any, ...]) -> None:
    table, move = machine.table, machine.stop.move
    assert move
    asked = [choice.player for choice in machine.choices if not choice.option.routine]
    seats = sorted({player.index for player in asked or machine.state[PLAYERS]})
    has_moved_on = machine.is_answered or _moment(machine) != before
    for seat in seats if has_moved_on else ():
        table.add(names.window(seat))
    if has_moved_on and not machine.is_answered:
        table.add(names.JUMPS)
    machine.write(names.POSITION, position_of(machine.stack, machine.layout, machine.kit.coder))
    is_secret = machine.is_secretly and not machine.is_shared
    turn = machine.whose_turn(machine.turn)
    machine.write(names.TURN, turn and turn.index)
    machine.write(names.IN_ROUND, machine.is_in_a_round or None)
    table.wait_secretly(is_secret)
    table.wait(*[TABLE] if machine.is_shared else seats)


def _tell(machine: Live) -> None:
    """A card that asks for a player is told once that is known: "Ann plays Sentry on Bo"."""
    table, events = machine.table, machine.events
    untold = table.get(names.PLAYING)
    playing: Item | None = None if untold is None else machine.layout.cards[untold]
    if playing and not (events and _aims(events[0], playing)):
        setting = Setting(ALL_BITS, machine.first_player, True)
        events, playing = [Did(setting, setting.actor, f"plays {name_of(playing)}"), *events], None
    waiting = _awaits_its_target(machine)
    machine.write(names.PLAYING, waiting and waiting.index)
    if table.logged:
        tell(table, events[:-2] if waiting else events, playing)


def _aims(event: Event, card: Item) -> bool:
    if not (isinstance(event, Answered) and event.setting.cause):
        return False
    is_at_player = any([type(t.value) for t in things] == [Player] for _, things in event.answers)
    return event.setting.cause.value is card and is_at_player and not event.label


def _awaits_its_target(machine: Live) -> Item | None:
    match machine.events[-2:]:
        case [Answered(label=(), answers=[_]), Moved(how="play", cards=[card]) as moved]:
            is_open = card.audience == moved.setting.audience == ALL_BITS
            is_laid = (moved.sources[0].holding.shape, moved.place.holding.shape) == ("hand", "row")
        case _:
            return None
    choices = [choice for choice in machine.choices if not choice.option.routine]
    if not (is_open and is_laid and len(choices) == 1 and card.value is machine.cause()):
        return None
    [choice] = choices
    if choice.option.label or choice.player is not moved.setting.actor or machine.is_secretly:
        return None
    with machine.blaming(choice.option.line):
        first = next(iter(choice.items(0, ()) or ()), None)
    return machine.cause() if isinstance(first, Player) else None


def _note_repeats(machine: Live) -> None:
    """Typed words are kept under names of their own, so that a later tap can tell it has them."""
    table, stored = machine.table, machine.engine.values
    typed = [words for name, words in stored.items() if name.startswith(names.TYPED)]
    texts = {*machine.mentioned, *_stored_texts(table.effects)} if typed else set()
    table.repeated += [words for words in typed if words in texts]
    for number, words in enumerate(machine.typed, len(typed)):
        table.set(f"{names.TYPED}{number}", words)


def _stored_texts(effects: list[list[Any]]) -> Iterator[str]:
    unread = [effect[2] for effect in effects if effect[0] == "set"]
    while unread:
        each = unread.pop()
        if isinstance(each, str):
            yield each
        elif isinstance(each, dict):
            unread += (value for key, value in each.items() if key not in ("routine", "at"))
        elif isinstance(each, list):
            unread += each
