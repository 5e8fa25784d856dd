"""What columns headed "Total", "Result" or "Position" hold."""

import re
from collections.abc import Sequence

from designlab.formats.plays.cells import (
    is_a_tick,
    number_in,
    place_in,
    yes_or_no,
)
from designlab.formats.plays.log import Play
from designlab.formats.plays.role_guess import RoleGuess


def find_results(guess: RoleGuess) -> None:
    for place in guess.unsettled("total"):
        group = guess.shape.header_parts[place - 1][:1] + guess.shape.header_parts[place][:1]
        if re.search(r"(?i)\btim|\bmin", " ".join(group)) and "minutes" not in guess.roles:
            guess.give(place, "minutes")
        elif guess.having("player") and guess.has_player_rows and "score" not in guess.roles:
            guess.give(place, "score")
    has_opponent = any(guess.headings[n].meaning == "opponent" for n in guess.having("player"))
    for place in guess.having("outcome"):
        if guess.mostly(place, re.compile(r"\d+(?: ?[-:/,\u2013] ?\d+)+").fullmatch):
            guess.give(place, "outcome" if "score" in guess.roles else "score")
        elif has_opponent and guess.mostly(place, is_a_tick):
            guess.give(place, "won")
        elif guess.has_player_rows and any((place_in(c) or 0) > 1 for c in guess.cells[place]):
            is_placed = guess.holds_places(place)
            guess.give(place, "place" if is_placed else "outcome")
        is_figures = guess.holds_numbers(place) and not guess.mostly(place, is_a_tick)
        is_unscored = guess.has_player_rows and "score" not in guess.roles
        if guess.roles[place] == "outcome" and is_figures and is_unscored:
            guess.give(place, "score")
    for place in guess.unsettled("position"):
        if guess.has_player_rows and guess.holds_places(place) and "place" not in guess.roles:
            _settle_position(guess, place)


def _settle_position(guess: RoleGuess, place: int) -> None:
    """It is a place if the winners have 1, or if it follows the scores."""
    rows = guess.table.rows
    places = [place_in(row.cells[place]) for row in rows]
    if "order" in guess.roles:
        is_place: bool | None = True
    elif won := guess.having("won"):
        ticks = (bool(yes_or_no(row.cells[won[0]])) for row in rows)
        is_place = all(tick == (n == 1) for tick, n in zip(ticks, places, strict=True))
    elif score := guess.having("score"):
        scores = [number_in(row.cells[score[0]]) or 0 for row in rows]
        steps = [
            (scores[n] - scores[n - 1]) * (now - before)
            for n, (before, now) in enumerate(zip([None, *places], places, strict=False))
            if before and now == before + 1
        ]
        is_place = True if steps and all(step < 0 for step in steps) else None
    else:
        is_place = None
    guess.give(place, "order" if is_place is False else "place")
    if not is_place:
        answers = {"place": "Where they finished", "order": "Where they sat"}
        likeliest = dict(sorted(answers.items(), key=lambda one: one[0] != guess.roles[place]))
        guess.ask("Is {} where each player finished, or where they sat?", [place], likeliest)


def ask_about_places(guess: RoleGuess, plays: Sequence[Play]) -> None:
    """A "Rank" can be the order of play, or a player's standing in the club."""
    places = [
        place
        for place in guess.having("place")
        if place not in guess.chosen and guess.headings[place].meaning == "place"
    ]
    placed = [play for play in plays if "place" in play.measures]
    if places and 2 * sum(map(_belies_its_places, placed)) > len(placed):
        text = "{} does not follow the winners or the scores. What does it hold?"
        answers = {
            "order": "Where they sat",
            "number": "Another number for each player",
            "place": "Where they finished",
        }
        if not guess.has_player_rows or "order" in guess.roles:
            del answers["order"]
        guess.ask(text, places, answers)


def _belies_its_places(play: Play) -> bool:
    placed = [(n, one) for one in play.players for key, n in one.counts if key == "place"]
    winners = [n for n, one in placed if one.winner]
    if winners and min(winners) > 1:
        return True
    # In some games the lowest score wins, and a team's place is not its members' own.
    scored = [(n, one.score) for n, one in placed if one.score is not None and not one.team]
    steps = {a > b for n, a in scored for later, b in scored if n < later and a != b}
    return len(steps) > 1
