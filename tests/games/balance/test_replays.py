"""A replay is the very game that was counted."""

import pytest
from msgspec.structs import replace

from games.balance import watched
from games.balance.evidence import Example, Outline, Trial
from games.balance.sheet_arena import SheetArena
from games.engine import Design, Game, Refused
from games.sheet import OWN_SHEET, sheet_data
from tests.games.sheet.examples import example

# Chance of each kind, a shuffle that can be seen, and a walk through a face-down pile.
CHANCY = """
players 2
pile deck from Standard
row market
die coin with "Heads" = 1, "Tails" = 0
each player has
  hand
  pile stash
  counter score
shuffle deck
draw 4 from deck to market
shuffle market
play 3 rounds
  one turn each
    pick a bonus from market
    roll a coin as side
    add first(market)'s Rank + bonus's Rank + side's Value to score
    draw 9 from deck to stash
    move stash to hand
    ask for 1 to 2 cards from hand
    add sum(cards, Rank) + first(hand)'s Rank to score
    move hand under deck
    shuffle market
finish, highest score wins
"""


def result_of(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def arena_of(text, design, players):
    return SheetArena(replace(design, sheet=sheet_data(text, design)), players)


def check(arena, trial, monkeypatch):
    finishes, finish = [], watched.Watched.finish

    def noted(table, *facts):
        finish(table, *facts)
        finishes.append(table.outcome)

    outline = Outline(trial.players, (trial.players,), sides=trial.players, usual_decisions=500)
    monkeypatch.setattr(watched.Watched, "finish", noted)
    tallies = (result_of(arena.game(outline, trial, str(seed))) for seed in range(30))
    shown = next(each for tally in tallies for each in tally.examples.values())
    counted = finishes[-1]
    result = Game(*arena.replay(shown), OWN_SHEET).result
    assert (result.ending, result.winners) == (counted.ending, [p.index for p in counted.winners])
    assert result.scores == (counted.scores and list(counted.scores))


@pytest.mark.parametrize(
    "trial", [Trial("random", 2), Trial("denial", 2, 1, "card:Ace of Spades")], ids=str
)
def test_every_kind_of_chance_comes_out_the_same(trial, monkeypatch):
    check(arena_of(CHANCY, Design({}, {}), 2), trial, monkeypatch)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "players", "card"),
    [
        ("courtiers", 3, "Sentry"),
        ("deck-builder", 2, "Penny"),
        ("dice-card", 2, "Ones"),
        ("duel", 2, "Elf"),
        ("hearts", 4, "Queen of Spades"),
        ("race", 3, "Tailwind"),
        ("red-handed", 3, "Dagger"),
    ],
)
def test_an_example_replays_with_a_card_denied(name, players, card, monkeypatch):
    check(
        arena_of(*example(name), players), Trial("denial", players, 1, f"card:{card}"), monkeypatch
    )


def test_a_game_that_other_rules_played_is_refused():
    arena = arena_of(*example("pig"), 2)
    with pytest.raises(Refused):
        arena.replay(Example(1, Trial("random", 2).key, "1", (), "[[7, []]]"))
