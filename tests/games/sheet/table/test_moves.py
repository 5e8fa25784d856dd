from collections import Counter

import pytest

from games.engine import TABLE, WATCHER, Number, Refused
from games.sheet.table import SheetFault, given_names, waiting_line
from tests.games.sheet.table.played import Played, cards, design_for, example_design, named

GOLD = """
    players 1 to 4
    each player has
      counter gold = 3, from 0 to 10
"""


def test_a_question_for_another_player_pauses_and_survives_a_restart():
    table = Played(f"""{GOLD}
    take turns
      ask for a victim from others
      let thief be player
      as victim
        ask for a bribe from 0 to gold
        take bribe from gold
        add bribe to thief's gold
    """)
    assert table.options() == ["Bo", "Cy"]
    table.answer("Cy")
    table.reopen()
    assert (table.game.awaited, table.moves(0)) == ((2,), [])
    assert table.prompt(1) == "It is Ann’s turn. Cy must choose."
    assert waiting_line(table.game) == (None, 10)
    assert [(name, named(text)) for name, text in given_names(table.game)] == [
        ("victim", "Cy"),
        ("thief", "Ann"),
    ]
    with pytest.raises(Refused):
        table.game.submit(2, table.offer().action(bribe="4"))
    table.answer("2")
    assert (table.counters("gold"), table.game.awaited) == (["5", "3", "1"], (1,))
    assert table.log()[-1] == "Cy chooses 2 as the bribe and gives Ann 2 gold."


def test_questions_that_depend_on_each_other_share_a_form_that_narrows():
    table = Played(f"""{GOLD}
    set left(player)'s gold to 1
    set right(player)'s gold to 0
    take turns
      ask for a giver from players
      ask for an amount from 1 to giver's gold
      take amount from giver's gold
    """)
    offer = table.offer()
    assert (offer.narrows, table.options()) == (("amount",), ["Ann", "Bo"])
    narrowed = table.game.narrow(0, offer, "amount", {"giver": "player1"})
    assert (narrowed.low, narrowed.high) == (1, 1)
    with pytest.raises(Refused, match="from 1 to 1"):
        table.game.submit(0, offer.action(giver="player1", amount="2"))
    table.answer("Ann", "2")
    assert table.counters("gold") == ["1", "1", "0"]


def test_independent_questions_are_one_field_each():
    fields = Played(example_design("scorepad")).offer().fields
    assert [type(field) for field in fields.values()] == [Number] * 7
    assert fields["sheep"].label == "Sheep (0 to 12)"


@pytest.mark.parametrize(
    ("question", "wrong", "reason", "right", "total"),
    [
        ("a bet", "1.2345", "decimal places", "1.25", "4.25"),
        ("a bet such that bet < gold", "3", "does not fit the rule “bet < gold”", "-0.5", "2.5"),
        ("a bet from 0 to 7 by 0.5", "0.7", "in steps of 0.5", "1.5", "4.5"),
    ],
)
def test_a_typed_number_is_checked(question, wrong, reason, right, total):
    table = Played(f"{GOLD}\n    take turns\n      ask for {question}\n      add bet to gold")
    with pytest.raises(Refused, match=reason):
        table.answer(wrong)
    table.answer(right)
    assert table.counters("gold")[0] == total


def test_a_set_is_checked_whole_and_equal_dice_are_told_apart():
    table = Played(f"""{GOLD}
    take turns
      ask for 2 to 3 dice from list(1, 2, 2, 9) such that sum(dice) <= 4
      add sum(dice) to gold
    """)
    assert table.options() == ["1", "2", "2"]
    with pytest.raises(Refused, match="Pick 2"):
        table.answer(["1", "2", "2"])
    table.answer(["2", "2"])
    assert table.counters("gold")[0] == "7"


STEALING = """
    players 2
    pile deck from Cards
    each player has
      hand
    draw 4 from deck to left(player)'s hand
    take turns
      ask for a card from left(player)'s hand
      move card to hand
"""
FOUR = cards(("Ant", 1), ("Bee", 1), ("Cat", 1), ("Dog", 1))


def test_unseen_cards_are_backs_whose_tokens_and_order_tell_nothing():
    taken = Counter()
    for seed in range(24):
        table = Played(design_for(STEALING, Cards=FOUR), 2, seed=str(seed))
        choices = table.offer().fields["card"].choices()
        assert [(c.token, c.face) for c in choices] == [(f"back{n}", None) for n in range(1, 5)]
        table.answer("Hidden card 1")
        taken.update(table.names_in("hand.0"))
        assert table.log()[-1] == "Ann takes a card from Bo."
    assert len(taken) == 4


def test_a_formula_that_walks_a_shuffled_pile_finds_it_in_any_order():
    text = "players 1\npile deck from Cards\nrow out\nshuffle deck\nmove deck to out\nask for n"
    design = design_for(text, Cards=FOUR)
    assert len({tuple(Played(design, 1, seed=str(n)).names_in("out")) for n in range(8)}) > 3


def test_a_stale_tap_does_not_land_on_the_next_move():
    table = Played(f'{GOLD}\n    repeat\n      choose\n        "Work"\n          add 1 to gold')
    action = table.action("Work")
    table.game.submit(0, action)
    with pytest.raises(Refused, match="Too late"):
        table.game.submit(0, action)
    assert table.counters("gold")[0] == "4"


def test_answers_made_all_at_once_are_all_taken_and_told_only_when_all_are_in():
    table = Played(f"""{GOLD}
    play rounds
      all at once
        ask for a bid from 0 to gold
        take bid from gold
    """)
    actions = [table.action(None, str(seat + 1), seat=seat) for seat in range(3)]
    for seat in (2, 0):
        table.game.submit(seat, actions[seat])
    assert (table.game.awaited, table.log(WATCHER)) == ((1,), ["Round 1 begins."])
    table.game.submit(1, actions[1])
    assert table.log()[1] == "Ann bids 1, and their gold falls to 2."
    with pytest.raises(Refused, match="Too late"):
        table.game.submit(0, actions[0])


SNAP = f"""{GOLD}
    any time "Spend a coin" if gold > 0
      take 1 from gold
    any time "Call time"
      end round
    play rounds
      take turns
        choose
          "Pass"
"""


def test_any_time_and_the_waiting_move_do_not_make_each_other_late():
    table = Played(SNAP)
    passing, spending = table.action("Pass"), table.action("Spend a coin", seat=2)
    table.tap("Spend a coin", seat=1)
    table.game.submit(0, passing)
    table.game.submit(2, spending)
    assert (table.counters("gold"), table.game.awaited) == (["3", "2", "2"], (1,))


def test_two_who_end_the_round_together_end_one_round():
    table = Played(SNAP)
    late = [table.action("Call time", seat=2), table.action("Pass", seat=0)]
    table.tap("Call time", seat=1)
    for seat, action in zip((2, 0), late, strict=True):
        with pytest.raises(Refused, match="Too late"):
            table.game.submit(seat, action)
    assert table.game.screen(0).status == "Round 2"


def test_bots_draw_from_everyones_answers_alike_and_never_use_a_tool():
    design, moves = design_for(SNAP), Counter()
    for seed in range(100):
        seat, action = Played(design, 2, seed=str(seed)).game.bot_move({0: "random", 1: "random"})
        moves[seat, action.verb] += 1
    assert len(moves) == 5
    assert min(moves.values()) > 10


def test_a_bot_cannot_submit_a_tool():
    table = Played(SNAP)
    with pytest.raises(Refused, match="cannot do that"):
        table.game.submit(0, table.action("End the turn"), by_bot=True)


def test_who_is_awaited_secretly_shows_only_to_them():
    table = Played(f"""{GOLD}
    secretly
      as left(player)
        ask for a victim from others
        say "The night is over."
    ask for n from 1 to 2
    """)
    for viewer in (0, 2, TABLE):
        screen = table.game.screen(viewer)
        assert not any(seat.is_awaited for seat in screen.seats)
        assert screen.prompt == "Something is being decided in secret."
    table.answer("Cy")
    assert table.log(1) == ["In secret: Bo chooses Cy as the victim.", "The night is over."]
    assert table.log(0) == ["The night is over."]
    assert table.game.view(2).awaited == (0,)


def test_a_fault_names_its_line_and_leaves_the_table_as_it_was():
    table = Played(f"""{GOLD}
    take turns
      ask for a share from 0 to 2
      add 1 to gold
      add 6 / share to gold
    """)
    with pytest.raises(SheetFault, match=r"Line 9: This divides by zero\."):
        table.answer("0")
    table.answer("2")
    assert table.counters("gold") == ["7", "3", "3"]


@pytest.mark.slow
def test_cards_that_move_for_ever_are_a_fault():
    text = "players 1\npile a from Cards\nrow b\nask for n\nrepeat\n  move a to b\n  move b to a"
    with pytest.raises(SheetFault, match=r"Line [67]: .* for ever"):
        Played(design_for(text, Cards=FOUR), 1).answer("1")


def test_a_question_says_what_it_asks_and_for_which_card():
    effect = {"Text": "Look at a hand.", "Effect": "ask for a rival from others"}
    text = """
        players 3
        each player has
          hand from Cards
          row played
        take turns
          ask for a card from hand
          move card to played
          do card's Effect
    """
    table = Played(design_for(text, Cards=cards(("Sentry", 2, effect))))
    assert table.offer().fields["card"].label == "Choose a card to play"
    table.answer("Sentry")
    assert table.offer().fields["rival"].label == "Sentry: choose a rival"
    assert table.prompt(2) == "Ann is playing Sentry."
    table.answer("Bo")
    table.answer("Sentry")
    table.tap("End the turn")
    assert table.log() == [
        "Ann plays Sentry on Bo.",
        "Bo plays Sentry.",
        "Bo, by hand: Bo’s turn is ended.",
    ]


def test_dice_that_are_still_held_are_in_the_prompt():
    table = Played(example_design("dice-card"), 1, "real", chance=list("12346"))
    table.answer(["1", "2", "3", "4"], chance=["5"])
    table.answer(list("12345"))
    assert table.prompt(0) == "Dice: 1, 2, 3, 4 and 5."


def test_a_turn_is_its_players_again_after_a_round_of_turns_inside_it():
    text = "players 2\ntake turns\n  one turn each\n    ask for a bid\n  ask for a prize"
    table = Played(text, 2)
    table.answer("1")
    assert table.prompt(0) == "It is Bo’s turn."
    table.answer("2")
    assert table.prompt(1) == "It is Ann’s turn."


def test_a_sheet_of_the_most_lines_still_plays():
    lines = ["players 2", "pile deck from Standard", "ask for n", 'finish "Over", player wins']
    table = Played("\n".join(["#"] * 1_996 + lines), 2)
    table.answer("1")
    assert table.game.result.winners == [0]


@pytest.mark.slow
def test_turns_that_ask_nothing_are_a_fault_long_before_the_limit_on_steps():
    with pytest.raises(SheetFault, match=r"Line 3: The referee made 50,000 changes"):
        Played("players 2\ncounter pot\ntake turns\n  add 1 to pot", 2)


def test_what_an_answer_scores_is_told_apart_from_what_all_score_next():
    text = """
        players 2
        teams Red, Blue
        pile deck from Cards
        each team has
          hand
        each player has
          counter score
        all at once
          ask for points
          add points to score
        for each player
          add 13 to score
        draw 1 from deck to hand
        ask for n
    """
    table = Played(design_for(text, Cards=FOUR), 2)
    table.answer("1")
    table.answer("1")
    assert table.log() == [
        *("Ann scores 1.", "Bo scores 1.", "Ann scores 13 (now 14).", "Bo scores 13 (now 14)."),
        "A card is drawn for Red’s hand.",
    ]
