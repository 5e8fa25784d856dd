from collections import Counter
from random import Random

import pytest

from games.sheet.machine.choices import any_of
from games.sheet.machine.values import text_of
from tests.games.sheet.machine.playing import said, started


def test_later_questions_narrow_the_earlier_ones():
    text = """
        row shelf from Cards
        ask for a low from shelf
        ask for a size from 1 to 1000
        ask for a high from shelf such that high's Value > low's Value + 1
    """
    (choice,) = started(text).choices
    assert choice.size == 5 * 1_000
    assert text_of(tuple(choice.candidates(0, []))) == "Ant, Bee, Bee and Cat"
    ant, bee, *_, dog = choice.items(0, [])
    assert text_of(tuple(choice.candidates(2, [bee, None]))) == "Dog"
    assert choice.first_illegal([ant, 1_000, dog]) is None
    assert choice.first_illegal([ant, 1_001, dog]) == 1
    assert choice.first_illegal([dog, 1, ant]) == 2


def test_independent_questions_and_sets_are_counted_and_not_listed():
    text = """
        pile deck from Standard
        ask for 0 to 52 cards from deck
        ask for a x from 1 to 1000000000
        ask for a y from 0 to 1 by 0.25, optional
    """
    assert started(text).open() == [(1, "", 2**52 * 10**9 * 6)]


def test_a_move_with_no_answer_is_skipped_and_a_skipped_choose_changes_nothing():
    text = """
        let x be 1
        let y be 2
        choose
          "Never" if no
          "Nor this"
            ask for a x from 1 to 0
        say "{x}"
        ask for a y from 1 to 3
        ask for 2 z from list(1)
        say "{y} {z}"
    """
    assert said(text) == ["1", "none none"]


def test_a_move_with_one_answer_is_still_asked():
    game = started('row empty_row\nask for a card from empty_row, optional\nsay "{card}"')
    assert game.open() == [(1, "", 1)]
    game.reply("none")
    assert game.said == ["none"]


def test_all_at_once_is_answered_against_one_table_and_run_in_seat_order():
    text = """
        counter left_over = 2
        all at once where it <> item(everyone, 2)
          ask for a share from 1 to left_over such that Seat < 4
          take share from left_over
          say "{player} {share} {left_over}"
    """
    game = started(text, 4)
    assert game.open() == [(1, "", 2), (3, "", 2)]
    game.reply(2, seat=3)
    assert (game.open(), game.said) == ([(1, "", 2)], [])
    game.reply(2, seat=1)
    assert game.said == ["P1 2 0", "P3 2 -2", "P4 none -2"]


def test_any_time_interrupts_and_the_move_is_reached_afresh():
    text = """
        counter most = 1
        whenever yes
          say "?"
        any time "Raise" if Seat = 2
          ask for a step from 1 to 2
          add step to most
          ask for a sure from list(yes)
        all at once
          ask for a x from 1 to most
    """
    game = started(text, 2)
    assert game.open() == [(1, "", 1), (2, "", 1), (2, "Raise", 2)]
    game.take_option("Raise", 2)
    assert game.open() == [(2, "", 1)]
    game.reply("yes")
    assert (game.open(), game.said) == ([(1, "", 3), (2, "", 3), (2, "Raise", 2)], ["?", "?"])
    game.reply(3, seat=2)
    assert game.open() == [(1, "", 3)]


def test_wait_until_has_only_the_any_time_options():
    text = """
        counter taps
        any time "Tap {taps}"
          add 1 to taps
        wait until taps = 2
        finish, everyone wins
    """
    game = started(text, 2)
    game.take_option("Tap 0", seat=2)
    assert game.open() == [(1, "Tap 1", 1), (2, "Tap 1", 1)]
    game.take_option("Tap 1")
    assert game.winners == [1, 2]


def test_a_cell_can_ask_and_run_another_cell():
    lists = """
        Name,Effect
        Echo,"ask for a other from shelf where it <> this; do other's Effect with 2"
        Shout,"say ""{this} {that}""\"
        Blank,
    """
    game = started("row shelf from Cards\ndo first(shelf)'s Effect", Cards=lists)
    game.reply("Shout")
    assert game.said == ["Shout 2"]


def test_random_play_is_even_over_complete_answers():
    text = """
        choose
          "Pass"
          "Pair"
            ask for a x from 1 to 2
            ask for a y from x to 2
          "Some"
            ask for 1 to 2 zs from list(7, 8, 9), optional
    """
    choices, rng, seen = started(text).choices, Random(0), Counter()
    for _ in range(5_500):
        choice = any_of(choices, rng)
        seen[choice.label(), tuple(choice.sample(rng))] += 1
    assert len(seen) == 11
    assert all(420 < count < 580 for count in seen.values())


@pytest.mark.slow
def test_a_thousand_questions_may_each_depend_on_the_one_before():
    asks = "\n".join(f"ask for x{n + 1} from x{n} to 2" for n in range(1_000))
    assert started(f"let x0 be 2\n{asks}").open() == [(1, "", 1)]
