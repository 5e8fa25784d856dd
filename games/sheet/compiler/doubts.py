"""The code by which a watched game keeps track of who could know what. See `Knowing`."""

from collections.abc import Iterable, Sequence

from games.sheet.checker.terms import Term, holdings_of
from games.sheet.compiler.blocks import Blocks
from games.sheet.language import tree
from games.sheet.language.formulas import Name
from games.sheet.language.tree import every_line


def write_sentence_start(out: Blocks) -> None:
    if out.shared.tracks_doubt:
        out.write("m.next_sentence()")


def write_given(out: Blocks, keys: Iterable[str], doubt: str = "") -> None:
    """By default they are in doubt if what the sentence has read is."""
    for key in keys if out.shared.tracks_doubt else ():
        out.write(f"f[{out.doubt_slot(key)}] = {doubt or f'm.doubt({_around(out)})'}")


def write_changed(out: Blocks, target: Term) -> None:
    for slot in _secret_slots(out, target):
        out.write(f"m.changed_secret({slot}, {_around(out)})")


def write_told(out: Blocks, terms: Iterable[Term], audience: str) -> None:
    for term in terms if out.shared.tracks_doubt else ():
        if term.op == "given":
            out.write(f"m.tell_name({out.doubt_slot(term.value)}, {audience})")
        elif _secret_slots(out, term) and (term.op == "table" or _has_one_route(term)):
            out.write(f"m.tell_secret({out.code.address(term)}, {audience})")


def _has_one_route(term: Term) -> bool:
    return term.op == "part" and len(term.value) == 1


def branching(out: Blocks, test: str, lines: Sequence[tree.Line]) -> tuple[str, int | None]:
    """A condition's code, and the slot of the doubt of all that stands under it."""
    if not out.shared.tracks_doubt:
        return test, None
    sentences = [line.sentence for line in every_line(lines)]
    if any(isinstance(each, tree.StopRepeating) for each in sentences):
        sentences += [line.sentence for line in every_line(out.around.repeated)]
    names = [s.name for s in sentences if isinstance(s, tree.Let | tree.Draw | tree.Roll)]
    targets = [s.target for s in sentences if isinstance(s, tree.Set | tree.Add | tree.Take)]
    changes = (
        {out.doubt_slot(name.key) for name in names if isinstance(name, Name)},
        {slot for target in targets for slot in _secret_slots(out, out.term(target))},
    )
    if not any(changes):
        return test, out.around.doubt_slot
    own, constant = out.own_slot("doubt"), out.source.constant(tuple(map(sorted, changes)))
    return f"m.branch({test}, {own}, {_around(out)}, {constant})", own


def governing(out: Blocks, code: str, lines: Sequence[tree.Line]) -> tuple[str, int | None]:
    """As `branching`, for what decides how often a block runs, or as whom.

    With a move in the block, the table sees that for itself.
    """
    return (code, out.around.doubt_slot) if has_move(lines) else branching(out, code, lines)


def has_move(lines: Sequence[tree.Line]) -> bool:
    return any(isinstance(line.sentence, tree.Ask | tree.Choose) for line in every_line(lines))


def _around(out: Blocks) -> str:
    return f"f[{out.around.doubt_slot}]" if out.around.doubt_slot else "None"


def _secret_slots(out: Blocks, target: Term) -> list[int]:
    slots = out.shared.doubt_slots
    return [slots[holding.key] for holding in holdings_of(target) if holding.key in slots]
