"""Finding the columns that are headed by a person, as "Ines" and "Ines faction" are."""

import re
from collections import Counter
from collections.abc import Sequence

from designlab.formats.mapping.header_words import plain
from designlab.formats.plays.cells import (
    NAME,
    count_in,
    is_a_tick,
    place_in,
    yes_or_no,
)
from designlab.formats.plays.columns import beside, people_named
from designlab.formats.plays.headings import owner_in
from designlab.formats.plays.role_guess import RoleGuess
from designlab.formats.plays.roles import NAMING, OF_A_PLAYER
from designlab.formats.spreadsheets import Row
from designlab.formats.spreadsheets.fillers import is_blank

_WON_OR_LOST = re.compile(r"(?i)[wl]|win|won|loss|lost|lose")


def find_attendance(guess: RoleGuess) -> None:
    """Ticks under each person. They could as well mark the winner, or an expansion in use."""
    places = [
        place
        for place in guess.unsettled("")
        if NAME.fullmatch(guess.headings[place].rest)
        and all(map(is_a_tick, guess.cells[place]))
        and not guess.mostly(place, _WON_OR_LOST.fullmatch)
        and guess.cells[place]
    ]
    if len(places) < 2 or guess.having("players", *NAMING):
        return
    ticks = [sum(bool(yes_or_no(row.cells[n])) for n in places) for row in guess.table.rows]
    are_several = 2 * sum(count > 1 for count in ticks) > len(ticks)
    if not are_several and all(guess.holds_numbers(place) for place in places):
        return
    counts = [count_in(row.cells[n]) for n in guess.having("count") for row in guess.table.rows]
    named = people_named(guess.table, guess.roles)
    is_named = any(plain(guess.headings[place].rest) in named for place in places)
    if counts and counts != ticks and not is_named:
        return
    answers = {"present": "They played", "won": "They won", "remark": "These are not people"}
    if not (are_several and (is_named or counts)):
        guess.ask("What does a tick under {} say?", places, answers)
    for place in places:
        guess.give(place, "present")


def find_people(guess: RoleGuess) -> None:
    """Columns of scores that are headed by a person, alone or as in "Ines score"."""
    if guess.having(*NAMING):
        return
    named = people_named(guess.table, guess.roles)
    results = [
        place
        for place in guess.unsettled("")
        if NAME.fullmatch(guess.headings[place].rest)
        and guess.mostly(place, _WON_OR_LOST.fullmatch)
    ]
    for place in results if len(results) > 1 else ():
        guess.give(place, "won")
    for meaning in ("score", "place", ""):
        places = [
            place
            for place in guess.unsettled(meaning)
            if guess.holds_numbers(place) or guess.mostly(place, place_in)
            if NAME.fullmatch(guess.headings[place].rest) and not _is_owned(guess, place)
        ]
        sure = [place for place in places if plain(guess.headings[place].rest) in named]
        role = meaning or ("place" if _are_rankings(guess, places) else "score")
        if "players" in guess.roles:
            doubtful = []
        elif sure:
            doubtful = places if meaning else _run_around(places, sure[0], sure[-1])
            sure = [n for n in doubtful if meaning or sure[0] <= n <= sure[-1]]
        elif len(places) < 2 or guess.having(*OF_A_PLAYER) or (named and len(guess.table.rows) > 1):
            doubtful = []
        elif _fill_the_seats(guess, places) or (
            guess.shape.transposed and guess.headings[0].meaning in ("player", "players", "people")
        ):
            sure = doubtful = places
        else:
            doubtful = [] if "count" in guess.roles else places
        for place in (*sure, *doubtful):
            guess.give(place, role)
        if doubtful := [place for place in doubtful if place not in sure]:
            answers = {role: f"A player’s {role}", "score": "A player’s score"}
            answers["measure"] = "A number about the play"
            guess.ask("What is under {}? Each may be a player’s name.", doubtful, answers)


def _are_rankings(guess: RoleGuess, places: Sequence[int]) -> bool:
    def is_ranking(row: Row) -> bool:
        ranks = [place_in(row.cells[n]) or 0 for n in places if not is_blank(row.cells[n])]
        return min(ranks, default=1) == 1 and max(ranks, default=0) <= len(ranks)

    return len(places) > 1 and all(map(is_ranking, guess.table.rows))


def _fill_the_seats(guess: RoleGuess, places: Sequence[int]) -> bool:
    """Whether as many of them are filled as the play had players, and that varies."""
    counts = guess.having("count")
    return (
        bool(counts)
        and len(set(guess.cells[counts[0]])) > 1
        and all(
            count_in(row.cells[counts[0]]) == sum(not is_blank(row.cells[n]) for n in places)
            for row in guess.table.rows
        )
    )


def _owners(guess: RoleGuess) -> list[str]:
    naming = [] if guess.has_player_rows else guess.having(*NAMING)
    people = [
        guess.headings[n].rest for n in guess.having("score", "place", "present") if not naming
    ]
    return [*filter(None, people), *(guess.table.columns[n] for n in naming)]


def _is_owned(guess: RoleGuess, place: int) -> bool:
    header, owner = guess.table.columns[place], owner_in(guess.headings[place])
    return any(owner == plain(one) or beside(header, one) for one in _owners(guess))


def find_owned(guess: RoleGuess) -> None:
    """More about someone who has a column already: "Ines faction", "Winner score"."""
    named = people_named(guess.table, guess.roles) if not guess.having(*NAMING) else set()
    repeats = Counter(guess.table.headers)
    for place in guess.unsettled():
        meaning, _, rest = guess.headings[place]
        is_paired = 1 < repeats[guess.table.headers[place]] == len(guess.having(*NAMING))
        if meaning in OF_A_PLAYER and (_is_owned(guess, place) or plain(rest) in named):
            guess.give(place, meaning if meaning != "number" else "")
        elif (is_paired or _is_owned(guess, place)) and guess.holds_numbers(place):
            guess.give(place, "number")


def _run_around(places: Sequence[int], first: int, last: int) -> list[int]:
    while first - 1 in places:
        first -= 1
    while last + 1 in places:
        last += 1
    return [place for place in places if first <= place <= last]
