"""Changes of counters, flags, notes and pawns, as play."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from games.engine import listed
from games.sheet.machine.values import Amount, Card, Player, Space, Team, text_of
from games.sheet.table.telling import words
from games.sheet.table.telling.clauses import Clause
from games.sheet.table.telling.events import Changed

# So many counters of one owner are given as a list of figures.
MANY = 3
_ADJECTIVES = {"safe", "ready", "alive", "dead", "immune", "done", "asleep", "awake", "active"}
_ADJECTIVES |= {"free", "stuck", "busy", "sick", "frozen", "broken", "open", "home", "in jail"}


def change_clauses(reader: int, run: Sequence[Changed]) -> Iterator[Clause]:
    """For changes that follow each other. Each value is told once, by where it ends."""
    netted: dict[object, Changed] = {}
    for change in run:
        first = netted.get(change.held, change)
        netted[change.held] = replace(first, after=change.after)
    changes = [each for each in netted.values() if each.before != each.after.value]
    for _, group in groupby(changes, lambda each: each.held.holding.shape == "counter"):
        alike = list(group)
        if alike[0].held.holding.shape == "counter":
            yield from _counters(reader, alike)
        elif len(alike) > MANY and (many := _on_many(reader, alike)):
            yield many
        else:
            yield from (_other(reader, change) for change in alike)


def _counters(reader: int, changes: list[Changed]) -> Iterator[Clause]:
    if len(changes) == 2 and (paid := _payment(*sorted(changes, key=_gain))):
        yield paid
    elif len(changes) > MANY and (many := _on_many(reader, changes)):
        yield many
    else:
        for owner, group in groupby(changes, lambda each: each.held.owner):
            own = list(group)
            if len(own) >= MANY and isinstance(owner, Player):
                figures = (f"{_name(each)} {text_of(each.after.value)}" for each in own)
                yield Clause(f"now has {listed(figures)}", owner, stands_alone=True)
            else:
                yield from (_counter(reader, change) for change in own)


def _on_many(reader: int, changes: list[Changed]) -> Clause | None:
    """One value of many cards or spaces, such as a board that is cleared."""
    holding = changes[0].held.holding
    if holding.owner not in ("card", "space") or any(
        c.held.holding is not holding for c in changes
    ):
        return None
    where = f"{len(changes):,} {holding.owner}s"
    is_cleared = not any(change.after.value for change in changes)
    if holding.shape == "flag" and (is_cleared or all(change.after.value for change in changes)):
        return Clause(f"{where} are {'no longer' if is_cleared else 'now'} {_state(changes[0])}")
    subject = f"the {_name(changes[0])}"
    if holding.shape == "counter" and len(gains := set(map(_gain, changes))) == 1:
        gain = gains.pop()
        amount = _amount(changes[0], max(gain, -gain))
        return Clause(f"{where} {'gain' if gain > 0 else 'lose'} {amount} each", is_result=True)
    if is_cleared:
        return Clause(f"{words.verb(subject, 'is', 'are')} cleared from {where}")
    return Clause(f"{words.verb(subject, 'changes', 'change')} on {where}")


def _payment(loss: Changed, gain: Changed) -> Clause | None:
    """What one counter loses, another gains."""
    payer, payee, amount = loss.held.owner, gain.held.owner, _gain(gain)
    if amount <= 0 or _gain(loss) != -amount:
        return None
    if isinstance(payer, Player) and isinstance(payee, Player):
        if loss.held.holding is not gain.held.holding:
            return None
        if gain.setting.actor is payee:
            return Clause(f"takes {_amount(gain, amount)} from {payer.name}", payee)
        return Clause(f"gives {payee.name} {_amount(gain, amount)}", payer)
    if isinstance(payer, Player) and payee is None and words.is_plural(_name(loss)):
        total = text_of(gain.after.value)
        return Clause(f"pays {_amount(loss, amount)} into the {_name(gain)} (now {total})", payer)
    if isinstance(payee, Player) and payer is None and words.is_plural(_name(gain)):
        return Clause(f"takes {_amount(gain, amount)} from the {_name(loss)}", payee)
    return None


def _counter(reader: int, change: Changed) -> Clause:
    owner, name, gain = change.held.owner, _name(change), _gain(change)
    total = text_of(change.after.value)
    now = f" (now {total})" if change.before else ""
    if isinstance(owner, Player) and name.casefold() == "score" and (gain > 0 or not now):
        return Clause(f"scores {text_of(gain)}{now}", owner)
    if isinstance(owner, Player) and words.is_plural(name):
        way = "gains" if gain > 0 else "loses"
        return Clause(f"{way} {_amount(change, max(gain, -gain))}{now}", owner)
    if isinstance(owner, Card):
        amount = _amount(change, change.after.value) if words.is_plural(name) else f"{total} {name}"
        return Clause(f"{_owner(reader, change)} now has {amount}", is_result=True)
    ways = ("rises", "rise") if gain > 0 else ("falls", "fall")
    return _result(reader, change, f"{ways[words.is_plural(name)]} to {total}")


def _other(reader: int, change: Changed) -> Clause:
    (holding, owner), value, actor = change.held, change.after.value, change.setting.actor
    name = _name(change)
    if holding.shape == "flag":
        return _flag(reader, change)
    if value is None:
        return _result(reader, change, f"{'are' if words.is_plural(name) else 'is'} cleared")
    now = words.things_for(reader, [change.after])
    if holding.shape == "pawn":
        is_back = isinstance(value, Space) and isinstance(change.before, Space)
        is_back = (
            is_back and value.board is change.before.board and value.index < change.before.index
        )
        is_back = is_back and not (value.board.is_loop or value.board.is_grid)
        goes = f"moves {'back ' * is_back}to {now}"
        if owner is actor and isinstance(owner, Player):
            pawn = "moves" if change.is_sole_pawn else f"moves their {name}"
            return Clause(goes.replace("moves", pawn, 1), owner)
        return _result(reader, change, goes)
    if isinstance(owner, Space) and value is actor:
        return Clause(f"puts {words.with_article(name)} on {words.name_of(owner)}", actor)
    if isinstance(owner, Player) and isinstance(value, Team) and holding.key == "team":
        return Clause(f"joins {value.name}", owner)
    return _result(reader, change, f"{'are' if words.is_plural(name) else 'is'} now {now}")


def _flag(reader: int, change: Changed) -> Clause:
    owner, is_on = change.held.owner, change.after.value
    if owner is None:
        applies = f"{'now' if is_on else 'no longer'} applies"
        return Clause(f"“{words.capital(_name(change))}” {applies}", is_result=True)
    state = f"is {'now' if is_on else 'no longer'} {_state(change)}"
    if isinstance(owner, Player):
        return Clause(state, owner)
    return Clause(f"{_owner(reader, change)} {state}", is_result=True)


def _state(change: Changed) -> str:
    name = _name(change).removeprefix("is ")
    is_adjective = name.casefold() in _ADJECTIVES or words.is_participle(name)
    return name.casefold() if is_adjective else f"marked “{name}”"


def _result(reader: int, change: Changed, predicate: str) -> Clause:
    owner, name = change.held.owner, _name(change)
    if isinstance(owner, Card | Space):
        return Clause(f"the {name} on {_owner(reader, change)} {predicate}", is_result=True)
    own = (owner, f"their {name} {predicate}") if owner else None
    return Clause(f"{words.whose(owner)} {name} {predicate}", is_result=True, to_subject=own)


def _owner(reader: int, change: Changed) -> str:
    if change.on:
        return words.card_at_rest(reader, change.on)
    return words.name_of(change.held.owner)


def _name(change: Changed) -> str:
    return words.noun(change.held.holding.name)


def _gain(change: Changed) -> Amount:
    gain: Amount = change.after.value - change.before
    return gain


def _amount(change: Changed, amount: Amount) -> str:
    return words.counted(amount, _name(change))
