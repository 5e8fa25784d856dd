"""Knowing a playtest again when its file was read another way: by another mapping, or release.

A column that was not understood went into the notes or the measures, and rows of one player each
may have been cut into plays at other places.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from designlab.formats.plays import Play, Player
from designlab.formats.plays.cells import count_in, names_in
from designlab.formats.plays.log import labelled, measure_key
from designlab.playtests.importing.fingerprints import Facts, clue_of
from designlab.playtests.importing.play_facts import OF_A_SEAT, seat_in
from designlab.playtests.importing.records import Corrections, Likeness, Stored, named

_RESULT = ("seats", "order", "winners", "cooperative", "ending", *OF_A_SEAT)

# A name and a score.
_Sitting = tuple[str, str]


def hints_to(play: Play) -> set[str]:
    lines = (labelled(heading, text) for heading, cells in play.cells for text in _joined(cells))
    numbers = {_number(cell) for _, cells in play.cells for cell in cells} - {None}
    return {clue_of("notes", line) for line in lines} | {clue_of("measure", n) for n in numbers}


def corrections_to(stored: Stored, play: Play, row: Facts) -> Corrections:
    here = stored.facts
    cells: dict[str, set[str]] = defaultdict(set)
    for heading, texts in play.cells:
        cells[measure_key(heading)].update(_joined(texts))
    facts: Facts = {
        fact: None
        for fact in named(here, "measure")
        if fact not in row and here[fact] in [*map(_number, cells[fact.partition(" ")[2]])]
    }
    notes = row.get("notes", "")
    lines = set(here.get("notes", "").split("\n")) - {"", *notes.split("\n")}
    unread = {line for line in lines if _value(line) in cells[_label(line)]}
    if unread and unread == lines:
        facts["notes"] = notes
    listed = {name for texts in cells.values() for text in texts for name in names_in(text)}
    for fact in named(here, "name"):
        # A count among the names was taken for one.
        if fact not in row and here[fact] in listed and count_in(here[fact]) is not None:
            facts |= {fact: None, "seats": row.get("seats", here["seats"])}
    if not facts:
        return Corrections()
    # An erased name would not be in what was left unread, so this never brings one back.
    left = measure_key(" ".join([*unread, *facts]))
    names = [measure_key(row[fact]) for fact in named(row, "name")]
    if names and not named(here, "name") and all(name in left for name in names):
        facts |= {fact: row[fact] for fact in named(row, *_RESULT) if row[fact] != here.get(fact)}
    others = set(named(here, "measure")) - facts.keys() - row.keys()
    return Corrections(facts, unread == lines and not others)


def regrouped(
    plays: Sequence[Play], stored: Sequence[Stored], name_of: Callable[[str], str]
) -> Iterator[tuple[Stored, range, Likeness]]:
    """Those whose players, with their scores, stand together in the file across several plays."""
    wanted: dict[tuple[_Sitting, ...], list[Stored]] = defaultdict(list)
    for one in stored:
        facts = one.facts
        seats = [
            (facts.get(f"name {pk}"), facts.get(f"score {pk}")) for pk in facts.get("seats", ())
        ]
        if len(seats) > 1 and all(name for name, _ in seats):
            wanted[tuple(sorted((str(name), str(score)) for name, score in seats))].append(one)
    owners = [place for place, play in enumerate(plays) for _ in play.players]
    listed = [(name_of(one.name), str(one.score)) for play in plays for one in play.players]
    sizes: dict[_Sitting, set[int]] = defaultdict(set)
    for sittings in wanted:
        for sitting in sittings:
            sizes[sitting].add(len(sittings))
    for start, first in enumerate(listed):
        for end in (start + size for size in sizes.get(first, ())):
            if end > len(listed) or owners[start] == owners[end - 1]:
                continue
            places = range(owners[start], owners[end - 1] + 1)
            days = {str(plays[place].date) for place in places}
            alike = wanted.get(tuple(sorted(listed[start:end])), [])
            if found := next((s for s in alike if {str(s.facts.get("date"))} == days), None):
                alike.remove(found)
                # Names alone may well be those of another play.
                is_sure = len(named(found.facts, "score")) > 2
                yield found, places, Likeness.SAME if is_sure else Likeness.IN_DOUBT


def replacing(stored: Stored, play: Play, row: Facts) -> Facts:
    here, labels = stored.facts, {measure_key(heading) for heading, _ in play.cells}
    seats = row.get("seats", ())
    stale = [fact for fact in named(here, *OF_A_SEAT) if seat_in(fact) in seats]
    stale += [fact for fact in named(here, "measure") if fact.partition(" ")[2] in labels]
    facts = dict.fromkeys([*stale, *named(here, "order", "winners")])
    facts |= {fact: row[fact] for fact in named(row, *_RESULT)}
    lines, notes = here.get("notes", "").split("\n"), row.get("notes", "").split("\n")
    kept = [line for line in lines if _label(line) not in labels and line not in notes]
    facts["notes"] = "\n".join(filter(None, [*notes, *kept]))
    return {fact: value for fact, value in facts.items() if value != here.get(fact, "")}


def _joined(cells: Sequence[str]) -> set[str]:
    """The cells of a play's rows, each alone and as one line of notes."""
    return {*cells, ", ".join(dict.fromkeys(cells))}


def _label(line: str) -> str:
    return measure_key(line.partition(": ")[0])


def _value(line: str) -> str:
    return line.partition(": ")[2]


def _number(cell: str) -> float | None:
    return Player(score_text=cell).score if cell[-1:].isdigit() else None
