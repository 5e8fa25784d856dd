"""A playtest, or a play from a file, as facts that can be compared one at a time.

Facts about a seat are named by its id, as in "score 12", so they stay with it if seats are moved.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from designlab.formats.plays import Play, Player
from designlab.formats.scores import write_score
from designlab.playtests.importing.fingerprints import Facts, clue_of, hash_of
from designlab.playtests.importing.records import Likeness, RowComparison, Stored, known, named
from designlab.playtests.models import Playtest

ENDING_CHARACTERS = 200
ROLE_CHARACTERS = 100

OF_A_SEAT = ("name", "score", "role", "team", "count")

_LABELS = {
    "seats": "Players",
    "order": "Seat order",
    "winners": "Winner",
    "cooperative": "Co-operative",
    "kind": "Kind of test",
    "ending": "Outcome",
}


def facts_of_playtest(playtest: Playtest) -> Facts:
    seats = playtest.seated
    ids = [seat.pk for seat in seats]
    facts = {
        "date": playtest.date and playtest.date.isoformat(),
        "version": playtest.version and playtest.version.label,
        "minutes": playtest.minutes,
        "ending": playtest.ending,
        "abandoned": playtest.state == Playtest.State.ABANDONED or None,
        "cooperative": playtest.is_cooperative or None,
        "kind": playtest.kind,
        "notes": playtest.notes,
        "seats": sorted(ids),
        "order": ids if playtest.seat_order_known else None,
        # No row says these, but a change to them is work that Undo must notice.
        "listed": ids,
        "options": sorted(map(list, playtest.options.items())),
        "cards": sorted(map(list, playtest.card_marks.items())),
        **_of_measures(playtest.measures, ids),
    }
    for seat in seats:
        name = seat.tester and seat.tester.name
        facts |= _of_seat(seat.pk, name or "", seat.score, seat.role, seat.team)
    if any(seat.won is not None for seat in seats):
        return known(facts) | {"winners": sorted(seat.pk for seat in seats if seat.won)}
    return known(facts)


def facts_of_play(play: Play, ids: Sequence[int], name_of: Callable[[str], str]) -> Facts:
    """`ids` are a seat for each player."""
    ending, notes = ending_and_notes(play)
    facts = {
        "date": play.date and play.date.isoformat(),
        "version": play.version,
        "seats": sorted(ids),
        "order": list(ids) if play.seat_order_known else None,
        "minutes": play.minutes,
        "ending": ending,
        "abandoned": play.is_abandoned or None,
        "cooperative": play.is_cooperative or None,
        "kind": play.kind,
        "notes": notes,
        **_of_measures(play.measures, ids),
    }
    seats = list(zip(ids, play.players, strict=True))
    for pk, player in seats:
        facts |= _of_seat(pk, name_of(player.name), player.score, player.role, player.team)
    if any(player.winner is not None for player in play.players):
        return known(facts) | {"winners": sorted(pk for pk, player in seats if player.winner)}
    return known(facts)


def measures_in(facts: Facts, ids: Sequence[int]) -> dict[str, Any]:
    """As a playtest stores them, given its seats in their order."""
    measures = {fact.partition(" ")[2]: facts[fact] for fact in named(facts, "measure")}
    for key in dict.fromkeys(fact.split(" ", 2)[2] for fact in named(facts, "count")):
        measures[key] = [facts.get(f"count {pk} {key}") for pk in ids]
    return measures


def seat_in(fact: str) -> int:
    return int(fact.split(" ")[1])


def ending_and_notes(play: Play) -> tuple[str, str]:
    if len(play.ending) > ENDING_CHARACTERS:
        return "", f"{play.ending}\n{play.notes}".strip()
    return play.ending, play.notes


def seats_for(
    players: Sequence[Player], stored: Stored, base: set[str], name_of: Callable[[str], str]
) -> list[int]:
    """By name, as it is or as it was, and then in order. A seat that is new is negative."""
    free, ids = list(stored.facts.get("listed", ())), dict[int, int]()
    tests: tuple[Callable[[str, str], bool], ...] = (
        lambda fact, name: stored.facts.get(fact) == name,
        lambda fact, name: hash_of(fact, name) in base,
    )
    for is_theirs in tests:
        for place, player in enumerate(players):
            name = name_of(player.name)
            theirs = (pk for pk in free if is_theirs(f"name {pk}", name))
            if name and place not in ids and (pk := next(theirs, None)):
                ids[place] = pk
                free.remove(pk)
    return [ids.get(n) or (free.pop(0) if free else -1 - n) for n in range(len(players))]


def clues_to_play(facts: Facts) -> set[str]:
    telling = named(facts, "date", "minutes", "notes", "name", "score", "measure")
    lines = {clue_of("notes", line) for line in facts.get("notes", "").split("\n")[:20] if line}
    return lines | {clue_of(fact.partition(" ")[0], facts[fact]) for fact in telling}


def likeness_of_play(comparison: RowComparison, *, was_imported: bool) -> Likeness:
    """One group often plays twice in a day, so a changed result is never taken for granted."""
    _, agreed, filled, contradicted, dropped, same_mark, same_key = comparison
    same_day = "date" in agreed or same_key
    evidence = len(named(agreed, "score", "minutes", "notes")) + bool(same_mark and same_day)
    against = len(named(contradicted, "date", "version", "minutes", "seats", "name", "score"))
    other_result = "winners" in contradicted
    if not (evidence or same_key or named(agreed, "name") or (same_day and len(agreed) > 1)):
        return Likeness.DIFFERENT
    if against > 1:
        is_close = against == 2 and (evidence > 1 or same_mark) and same_day
        if is_close:
            return Likeness.IN_DOUBT
        is_rescored = against == len(named(contradicted, "score")) and same_mark is not False
        return Likeness.FAINT if is_rescored and same_day and was_imported else Likeness.DIFFERENT
    if same_mark is False and contradicted:
        return Likeness.IN_DOUBT if evidence > 1 else Likeness.DIFFERENT
    if "date" in contradicted:
        if evidence > 2 or (evidence > 1 and not other_result):
            return Likeness.IN_DOUBT
        return Likeness.FAINT if was_imported and not other_result else Likeness.DIFFERENT
    if other_result and "minutes" in contradicted and not evidence:
        return Likeness.FAINT if was_imported else Likeness.IN_DOUBT
    if against or other_result:
        return Likeness.IN_DOUBT if same_day or evidence else Likeness.FAINT
    if same_mark is False:
        return Likeness.LIKELY
    if evidence > 1 or (same_mark and same_day):
        return Likeness.SAME
    if filled and not was_imported:
        return Likeness.IN_DOUBT
    is_vaguer = named(dropped, "winners", "score", "minutes")
    return Likeness.SAME if same_day and not (contradicted or is_vaguer) else Likeness.LIKELY


def describe_play(fact: str, value: Any, here: Facts, row: Facts) -> tuple[str, str]:
    def who(pk: int | str) -> str:
        listed = here.get("listed", [])
        seat = f"Seat {listed.index(int(pk)) + 1}" if int(pk) in listed else "A new seat"
        return str(here.get(f"name {pk}") or row.get(f"name {pk}") or seat)

    part, _, subject = fact.partition(" ")
    if part == "measure":
        label = subject.replace("_", " ").capitalize()
    elif part == "count":
        seat, _, key = subject.partition(" ")
        label = f"{who(seat)}: {key.replace('_', ' ')}"
    elif part == "name":
        label = "Player"
    else:
        label = f"{who(subject)}: {part}" if subject else _LABELS.get(part, part.capitalize())
    if isinstance(value, list) and part != "measure":
        in_order = value if part == "order" else sorted(value, key=lambda pk: (pk < 0, abs(pk)))
        return label, ", ".join(map(who, in_order)) or "Nobody"
    if isinstance(value, bool):
        return label, "Yes" if value else "No"
    return label, write_score(value) if isinstance(value, float) else str(value or "")


def _of_measures(measures: Mapping[str, Any], ids: Sequence[int]) -> Facts:
    facts: Facts = {}
    for key, count in measures.items():
        if isinstance(count, list) and len(count) == len(ids):
            facts |= {f"count {pk} {key}": one for pk, one in zip(ids, count, strict=True)}
        else:
            facts[f"measure {key}"] = count
    return facts


def _of_seat(pk: int, name: str, score: float | None, role: str, team: str) -> Facts:
    return {
        f"name {pk}": name,
        f"score {pk}": score,
        f"role {pk}": role[:ROLE_CHARACTERS],
        f"team {pk}": team[:ROLE_CHARACTERS],
    }
