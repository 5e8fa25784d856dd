"""Finding the columns that hold the players' names, where no header says so plainly."""

from designlab.formats.mapping import (
    MappingAnswer,
    MappingQuestion,
    TableMapping,
)
from designlab.formats.mapping.header_words import plain
from designlab.formats.plays.cells import (
    NAME,
    is_a_tick,
    names_in,
)
from designlab.formats.plays.columns import people_named
from designlab.formats.plays.role_guess import RoleGuess
from designlab.formats.plays.roles import NAMING
from designlab.formats.plays.side_columns import USUAL_SIDES, sharing_names
from designlab.formats.spreadsheets.sheets import quoted


def find_names(guess: RoleGuess) -> None:
    if guess.having("player"):
        for place in guess.unsettled("opponent"):
            guess.give(place, "player")
    for place in guess.unsettled("side"):
        guess.give(place, "team" if _is_numbered(guess, "player") else "player")
    if guess.having("players", *NAMING):
        return
    finishers = [n for n in guess.unsettled("finisher") if not guess.holds_numbers(n)]
    if len(finishers := [*guess.having("winner"), *finishers]) > 1:
        for place in finishers:
            guess.give(place, "finisher")
    elif ids := guess.unsettled("player id"):
        guess.give(ids[0], "player")
    else:
        _find_names_by_their_cells(guess)


def _is_numbered(guess: RoleGuess, meaning: str) -> bool:
    return any(one.meaning == meaning and one.seat for one in guess.headings)


def _find_names_by_their_cells(guess: RoleGuess) -> None:
    named = people_named(guess.table, guess.roles)
    worded = [
        place
        for place in guess.unsettled("")
        if guess.mostly(place, NAME.fullmatch) and not guess.mostly(place, is_a_tick)
    ]
    if winning := [n for n in worded if named & set(map(plain, guess.cells[n]))]:
        for place in winning:
            guess.give(place, "player")
    elif sides := sharing_names(guess.table, worded) or _teams(guess, named):
        for place in sides:
            guess.give(place, "player")
        headers = {plain(guess.table.headers[place]) for place in sides}
        if not (headers <= USUAL_SIDES or headers & named):
            roles = {"player": "A player’s name", "remark": "Words for the notes"}
            guess.ask("What is under {}? The same names stand in each.", sides, roles)
    elif guess.has_player_rows and (varied := [n for n in worded if len(set(guess.cells[n])) > 1]):
        names = [guess.table.columns[place] for place in varied]
        as_notes = dict.fromkeys(names, "remark")
        answers = [
            MappingAnswer(quoted(name), TableMapping(roles={name: "player"})) for name in names
        ]
        none = MappingAnswer("None of them", TableMapping(roles=as_notes))
        text = "There are scores, but no header says whose. Which column names the player?"
        guess.questions.append(MappingQuestion("roles", text, (*answers[:6], none)))
        guess.give(varied[0], "player")


def _teams(guess: RoleGuess, named: set[str]) -> list[int]:
    """Lists of names under "Good" and "Evil", one of which is given as the winner."""
    listing = [
        place
        for place in guess.unsettled("")
        if guess.cells[place]
        and all(NAME.fullmatch(x) for cell in guess.cells[place] for x in names_in(cell))
    ]
    sides = sharing_names(guess.table, listing)
    return sides if any(plain(guess.table.headers[n]) in named for n in sides) else []
