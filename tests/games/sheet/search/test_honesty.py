"""The bot uses all that its seat has seen, and nothing else."""

from random import Random
from textwrap import dedent

import pytest

from games.engine import Game
from games.engine.contract.view import state_behind
from games.sheet import OWN_SHEET
from games.sheet.checker import Materials
from games.sheet.machine.program import WHERE
from games.sheet.machine.setting_up import lay_out
from games.sheet.machine.values import text_of
from games.sheet.programs import program_for
from games.sheet.search.imagining import Imagination
from games.sheet.search.matches import Seat, searched_game
from games.sheet.search.searcher import Searcher
from tests.games.sheet.examples import example
from tests.games.sheet.machine.playing import cards_in, materials_of
from tests.games.sheet.table.played import design_for, example_design

NUMBERS = "Name,Value\n" + "\n".join(f"{n},{n}" for n in range(1, 7))
GUESS = """
ask for a guess from 1 to 6
finish, player wins if guess = {answer}
finish, others win
"""
HANDS = "pile deck from Cards\npile aside\neach player has\n  hand\nshuffle deck\n"
THEIRS = "sum(left(player)'s hand, Value)"
BY_THE_OTHER = "as left(player)\n  secretly\n    "
# What leads up to a guess by seat 1, and the answer.
HIDDEN = {
    "a hand": (HANDS + "deal 1 from deck to hand", THEIRS),
    "a card with a name": (HANDS + "draw 1 from deck to aside as it1", "it1's Value"),
    "a name for a hand's value": (HANDS + f"deal 1 from deck to hand\nlet n be {THEIRS}", "n"),
    "a name in a block": (
        HANDS + f"to go with n\n  ask for a guess from 1 to 6\n  finish, player wins if guess = n\n"
        f"  finish, others win\ndeal 1 from deck to hand\ndo go with {THEIRS}",
        "0",
    ),
    "a secret answer": (BY_THE_OTHER + "ask for a n from 1 to 6", "n"),
    "a secret roll": ("counter c, secret\n" + BY_THE_OTHER + "roll a d6 as n\n    set c to n", "c"),
    "a secret pick": ("secretly\n  pick a n from 1 to 6", "n"),
    "a branch not taken": (
        HANDS
        + "counter c = 1, secret\ndeal 1 from deck to hand\n"
        + "\n".join(f"set c to {n} if {THEIRS} = {n}" for n in range(2, 7)),
        "c",
    ),
    **{
        f"a name counted up by {loop.splitlines()[0]}": (
            HANDS + f"deal 1 from deck to hand\n{loop}\n  let n be n + 1",
            "n",
        )
        for loop in (
            f"repeat {THEIRS} times",
            f"repeat until n = {THEIRS}",
            f"repeat\n  stop repeating if n = {THEIRS}",
            f"for each k in d6 where it <= {THEIRS}",
        )
    },
    "an answer made at once": (
        "each player has\n  counter c\nall at once\n  ask for a n from 1 to 6\n  set c to n\n"
        "finish, player wins if c = left(player)'s c\nfinish, others win",
        "0",
    ),
}
KNOWN = {
    "a card that was shown": (HIDDEN["a hand"][0] + "\nshow left(player)'s hand to player", THEIRS),
    "a card that it passed": (
        HANDS + "draw 1 from deck to hand\nmove hand to left(player)'s hand",
        THEIRS,
    ),
    "the one card left": (
        HANDS + "draw 1 from deck to left(player)'s hand\nmove deck to hand",
        THEIRS,
    ),
    "a card that it put on top": (
        HANDS
        + "draw 1 from deck to hand\nmove hand to deck\ndraw 1 from deck to left(player)'s hand",
        THEIRS,
    ),
    "a secret that was told": (HIDDEN["a secret roll"][0] + '\nsay "{c}" to player', "c"),
    "its own secret roll": ("secretly\n  roll a d6 as n", "n"),
    "a secret that anyone could count": ("counter c, secret\nroll a d6 as n\nadd n to c", "c"),
}


def finished(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


def right_guesses(lead_up, answer, games, players=2):
    program = program_for(lead_up + GUESS.format(answer=answer), materials_of(Cards=NUMBERS), True)
    layout, seats = lay_out(program, players), [Seat(24), *[Seat(0)] * (players - 1)]
    return sum(
        finished(searched_game(layout, seats, Random(n))).winners == [0] for n in range(games)
    )


@pytest.mark.parametrize("name", HIDDEN)
def test_it_guesses_no_better_than_chance_at(name):
    assert right_guesses(*HIDDEN[name], games=30) <= 12


@pytest.mark.parametrize("name", KNOWN)
def test_it_remembers(name):
    assert right_guesses(*KNOWN[name], games=8) == 8


PASSED = (
    HANDS + "deal 2 from deck to hand\npass hand to left(player)'s hand",
    "highest(left(player)'s hand, Value)",
)


def test_it_remembers_its_hand_when_all_pass_theirs_at_once():
    assert right_guesses(*PASSED, games=8, players=3) == 8


@pytest.mark.slow
def test_it_remembers_a_passed_hand_at_a_live_table_too():
    text = PASSED[0] + GUESS.format(answer=PASSED[1])
    design = design_for(text, Cards=cards_in(NUMBERS))
    for seed in "12345678":
        game = Game.start(OWN_SHEET, "digital", design, 3, seed=seed)
        game.submit(*game.bot_move({0: "search"}))
        assert list(game.result.winners) == [0]


def layout_of(name, players):
    text, design = example(name)
    return lay_out(program_for(text, Materials.of(design), True), players)


def fresh_searcher(game, seat):
    searcher = Searcher(game.layout, seat, 12, Random(1))
    searcher.memory.take_in(game.sightings(seat, 0)[0])
    return searcher


def swap_hidden_cards(game, seat, rng):
    """Every card that the seat cannot see goes to another's position, in names too."""
    hidden = [card for card in game.layout.cards if not game.who_sees_card(card) >> seat & 1]
    swapped = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swap(value):
        return tuple(map(swap, value)) if type(value) is tuple else swapped.get(value, value)

    before = game.state.copy()
    for place in game.layout.places:
        game.state[place] = swap(before[place])
    for old, new in swapped.items():
        game.state[new.base + WHERE : new.base + 2] = before[old.base + WHERE : old.base + 2]
    for frame in game.stack:
        frame[4:] = map(swap, frame[4:])


@pytest.mark.parametrize(
    ("name", "players"), [("courtiers", 4), ("hearts", 4), ("red-handed", 4), ("deck-builder", 2)]
)
def test_swapping_what_it_cannot_see_leaves_its_choice_the_same(name, players):
    rng, compared = Random(name), []

    def compare(game, answer):
        seat = answer.choice.player.index
        if len(compared) < 5 and answer.choice.size > 1 and rng.random() < 0.4:
            state, stack = game.state.copy(), [frame.copy() for frame in game.stack]
            first = fresh_searcher(game, seat).decide(game, may_pass=False)
            swap_hidden_cards(game, seat, rng)
            compared.append(state != game.state)
            second = fresh_searcher(game, seat).decide(game, may_pass=False)
            game.state[:] = state
            for frame, old in zip(game.stack, stack, strict=True):
                frame[:] = old
            assert (first.choice, text_of(tuple(first.values))) == (
                second.choice,
                text_of(tuple(second.values)),
            )

    finished(searched_game(layout_of(name, players), [Seat(0)] * players, rng, compare, 40))
    assert any(compared)


def imagined_tables(game, seat):
    searcher, rng = fresh_searcher(game, seat), Random(0)
    imagination = Imagination(game, searcher.seat, searcher.memory, searcher.layout, rng)
    return [imagination.table(number, rng)[0] for number in range(4)]


@pytest.mark.parametrize(("name", "players"), [("courtiers", 3), ("red-handed", 4), ("duel", 2)])
def test_an_imagined_table_has_every_card_once_and_all_that_the_seat_sees(name, players):
    def check(game, answer):
        seat, layout = answer.choice.player.index, game.layout
        for state in imagined_tables(game, seat):
            lying = [(card, place) for place in layout.places for card in state[place]]
            assert sorted(card.index for card, _ in lying) == list(range(len(layout.cards)))
            assert all(state[card.base] == place for card, place in lying)
            assert all(len(state[place]) == len(game.state[place]) for place in layout.places)
            seen = [card for card in layout.cards if game.who_sees_card(card) >> seat & 1]
            assert all(state[card.base] == game.state[card.base] for card in seen)
        checked.append(seat)

    checked = []
    finished(searched_game(layout_of(name, players), [Seat(0)] * players, Random(3), check, 20))
    assert len(checked) > 5


def test_it_knows_whose_deck_a_card_belongs_to():
    def names_owned(layout, state, player):
        places = [place for place, holder in layout.holders.items() if holder is player]
        return sorted(card.name for place in places for card in state[place])

    def check(game, answer):
        decisions.append(answer)
        if len(decisions) % 20 == 0:
            for state in imagined_tables(game, answer.choice.player.index):
                for player in game.layout.everyone:
                    real = names_owned(game.layout, game.state, player)
                    assert names_owned(game.layout, state, player) == real

    decisions = []
    finished(searched_game(layout_of("deck-builder", 2), [Seat(0)] * 2, Random(1), check, 80))
    assert len(decisions) == 80


def test_secret_teams_are_imagined_to_fit_its_own():
    text = """
        secret teams Spy, Town
        for each player
          set team to Town
        secretly
          pick a traitor from players
          set traitor's team to Spy
        one turn each
          ask for a suspect from others
    """
    layout, spies = lay_out(program_for(dedent(text), materials_of(), True), 4), set()

    def check(game, answer):
        me = answer.choice.player
        for state in imagined_tables(game, me.index):
            (spy,) = [each for each in layout.everyone if state[each.base].name == "Spy"]
            assert (spy is me) == (game.state[me.base].name == "Spy")
            spies.add(spy)

    finished(searched_game(layout, [Seat(0)] * 4, Random(0), check))
    assert len(spies) > 2


def test_at_a_live_table_a_swap_of_hidden_cards_leaves_its_choice_the_same():
    for seed in "abc":
        game = Game.start(OWN_SHEET, "digital", example_design("hearts"), 4, seed=seed)
        for _ in range(5):
            game.submit(*game.bot_move(dict.fromkeys(range(4), "random")))
        (seat,) = game.awaited
        before = game.bot_action(seat, "search", {"effort": "16"})
        state = state_behind(game.view(seat))
        one, other = (
            name
            for name, slot in state.slots.items()
            if slot.shape == "hand" and slot.owner in ((seat + 1) % 4, (seat + 2) % 4)
        )
        for at in range(8):
            mine, theirs = state.zones[one][at], state.zones[other][at]
            state.move(mine.id, other)
            state.move(theirs.id, one)
        assert game.bot_action(seat, "search", {"effort": "16"}) == before
