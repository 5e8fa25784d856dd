"""Comparing three things: a row, the record that it stands for, and what the row said before."""

from typing import Any, NamedTuple

from designlab.playtests.importing.fingerprints import Facts, hash_of, plain
from designlab.playtests.importing.records import RowComparison, Stored, named
from designlab.playtests.testers.erased_names import ERASED


class Baseline(NamedTuple):
    """Hashes of what the row said when it was last imported or downloaded, and before that."""

    latest: set[str]
    older: set[str]


class ChangedFact(NamedTuple):
    fact: str
    here: Any
    in_file: Any
    # What is here may be newer work, so it stays unless the file's is asked for.
    is_clash: bool


def as_misread(base: Baseline, here: Facts, corrections: Facts) -> Baseline:
    """As if the row had said what is here, so that correcting that is no clash."""
    if not corrections:
        return base
    right = {hash_of(fact, value) for fact, value in corrections.items()}
    wrong = {hash_of(fact, here.get(fact, "")) for fact in corrections}
    return Baseline(base.latest - right | wrong, base.older - right)


def compare(row: Facts, here: Facts, base: Baseline, mark: str, *, same_key: bool) -> RowComparison:
    agreed, filled, contradicted = set[str](), set[str](), set[str]()
    for fact, value in row.items():
        is_here = fact in here and (value == here[fact] or plain(value) == plain(here[fact]))
        if is_here or hash_of(fact, value) in base.latest:
            agreed.add(fact)
        else:
            (contradicted if fact in here else filled).add(fact)
    dropped = {
        fact for fact in here.keys() - row.keys() if hash_of(fact, here[fact]) in base.latest
    }
    both_marked = mark and hash_of("timed", ":" in mark) in base.latest
    same_mark = hash_of("mark", mark) in base.latest if both_marked else None
    return RowComparison(row, agreed, filled, contradicted, dropped, same_mark, same_key)


def differences_in(comparison: RowComparison, stored: Stored, base: Baseline) -> list[ChangedFact]:
    """What the file has changed. Words from which a name was erased are never replaced by it."""
    changed, found = comparison.filled | comparison.contradicted, []
    for fact, value in comparison.row.items():
        here = stored.facts.get(fact)
        if fact in changed and str(here).count(ERASED) <= str(value).count(ERASED):
            found.append(ChangedFact(fact, here, value, _is_clash(fact, here, value, base)))
    if any(one.fact == "seats" and one.is_clash for one in found):
        # Seats that are not added can have no names, scores or wins.
        by_seat = named(changed, "name", "score", "role", "team", "count", "winners", "order")
        return [one._replace(is_clash=one.is_clash or one.fact in by_seat) for one in found]
    return found


def _is_clash(fact: str, here: Any, value: Any, base: Baseline) -> bool:
    if hash_of(fact, value) in base.older:
        # Either it was put back, or this is an older copy of the file.
        return True
    if here is None:
        # 0.1.0 kept no record of whose name was erased from a seat.
        is_of_a_seat_here = fact.startswith("name ") and not fact.startswith("name -")
        return is_of_a_seat_here and hash_of(fact, "") not in base.latest
    return hash_of(fact, here) not in base.latest
