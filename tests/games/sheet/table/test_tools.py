import pytest

from games.engine import TABLE, Refused
from tests.games.sheet.table.played import Played, cards, design_for, example_design

GAME = """
    players 3
    pile deck from Pets, refills from discards
    pile discards, face up
    track road from Pets
    die omen with "Sun", "Moon"
    note weather
    each player has
      hand
      pawn cart on road
      counter gold = 3, from 0 to 10
      flag cursed
    each card has
      counter damage
    whenever any(players where gold = 10)
      finish "Rich", highest gold wins
    deal 1 from deck to hand
    play rounds
      one turn each
        ask for a card from hand
        move card to discards
        draw 1 from deck to hand
"""
DESIGN = design_for(GAME, Pets=cards(("Ant", 4), ("Bee", 1), ("Cat", 1), ("Dog", 1)))


@pytest.fixture
def table():
    return Played(DESIGN)


def test_tools_are_all_set_aside_and_onlookers_have_none(table):
    assert (table.moves(0), table.moves(1), table.game.offers(TABLE)) == (["Choose"], [], ())
    assert all(offer.optional for offer in table.game.offers(1))


def test_values_and_pawns_change_within_their_limits(table):
    waiting = table.action(None, "Dog")
    table.tap("Change Gold", "Bo", "2.5", seat=2)
    table.tap("Change Gold", "Cy", "-99", seat=2)
    table.tap("Change Cursed", "Bo", "Yes", seat=2)
    table.tap("Move Cart", "Ann", "Cat (space 6)", seat=2)
    table.tap("Change Weather", [], "Foggy", seat=2)
    table.tap("Change Damage", "Cy’s Bee", "2", seat=2)
    assert table.counters("gold") == ["3", "5.5", "0"]
    assert table.log(2)[-6:] == [
        "Cy, by hand: Bo’s gold rises to 5.5.",
        "Cy, by hand: Cy’s gold falls to 0.",
        "Cy, by hand: Bo is now cursed.",
        "Cy, by hand: Ann’s cart moves to Cat (space 6).",
        "Cy, by hand: the weather is now Foggy.",
        "Cy, by hand: Cy’s Bee now has 2 damage.",
    ]
    table.game.submit(0, waiting)
    assert table.log()[-1] == "Ann discards Dog and draws a card."


def test_a_rule_sees_a_change_by_hand(table):
    table.tap("Change Gold", "Bo", "99")
    assert (table.game.result.ending, table.game.result.winners) == ("rich", [1])


def test_any_card_can_be_moved_and_a_hidden_one_is_not_named(table):
    table.tap("Move from Bo’s hand", "Cat", "Cy’s hand", seat=1)
    table.tap("Draw or deal cards", "The deck", "2", "Bo’s hand", seat=1)
    table.tap("Shuffle…", "The deck", seat=1)
    assert table.log()[-3:] == [
        "Bo, by hand: Bo gives a card to Cy.",
        "Bo, by hand: Bo draws 2 cards.",
        "Bo, by hand: the deck is shuffled.",
    ]
    assert table.names_in("hand.2") == ["Bee", "Cat"]


def test_a_move_whose_last_answer_is_taken_away_is_skipped(table):
    table.tap("Draw or deal cards", "Ann’s hand", "1", "Cy’s hand", seat=2)
    assert (table.game.awaited, table.names_in("hand.0")) == ((1,), ["Ant"])


def test_turns_and_rounds_move_on_once_for_two_taps(table):
    late = table.action("End the turn", seat=2)
    table.tap("End the turn", seat=1)
    with pytest.raises(Refused, match="Too late"):
        table.game.submit(2, late)
    table.tap("Give the turn to…", "Ann")
    assert table.game.awaited == (0,)
    table.tap("End round 1")
    assert table.game.screen(0).status == "Round 2"


def test_a_player_who_is_knocked_out_by_hand_is_no_longer_awaited(table):
    table.tap("Knock out…", "Ann", seat=1)
    assert (table.game.awaited, table.game.view(1).out) == ((1,), (0,))
    table.tap("Bring back…", "Ann")
    assert table.game.view(1).out == ()


def test_dice_are_rolled_for_the_log_alone(table):
    table.tap("Roll Omen")
    assert table.log()[-1] in [f"Ann, by hand: Ann rolls {face}." for face in ("Sun", "Moon")]


@pytest.mark.parametrize(
    ("tap", "ending", "winners"),
    [
        (["Finish", "Rich"], "Rich", [2]),
        (["Finish", "Everyone wins"], "Everyone wins", [0, 1, 2]),
        (["Name the winners", ["Bo"]], "Winners named by the table", [1]),
        (["Name the winners", ["Bo", "Ann"], "Rich"], "Rich", [0, 1]),
    ],
)
def test_a_game_is_finished_by_hand_with_its_scores_and_measures(table, tap, ending, winners):
    table.tap("Change Gold", "Cy", "1")
    table.tap(*tap)
    result = table.game.result
    assert (result.ending_label, result.winners, result.scores) == (ending, winners, [3, 3, 4])
    assert result.measures["gold_at_the_end"] == [3, 3, 4]
    assert (table.game.is_cooperative, table.game.verify()) == (False, None)


def test_a_game_that_is_ended_early_keeps_its_scores(table):
    table.game.end(0)
    assert table.game.result.scores == [3, 3, 3]


def test_a_game_whose_endings_have_no_rivals_is_cooperative():
    table = Played('players 3\nask for n\nfinish "Saved", everyone wins if n\nfinish, nobody wins')
    table.answer("0")
    assert table.game.is_cooperative


def test_picked_cards_count_as_used_and_those_swept_away_do_not():
    table = Played(example_design("deck-builder", max_rounds="1", market_size="36"), 2)
    table.tap("Change Purse", "Ann", "9")
    table.tap("Buy", "Farm")
    table.tap("Done")
    table.tap("Done")
    measures = table.game.result.measures
    assert [measures[f"plays:{name}"] for name in ("Farm", "Penny")] == [1, 0]
    assert (measures["user_wins:Farm"], measures["uses_of_done"]) == (1, 2)


def test_endings_whose_names_differ_only_in_signs_are_both_offered():
    table = Played('players 2\nask for n\nfinish "A+", player wins\nfinish "A-", nobody wins', 2)
    table.tap("Finish", "A-")
    assert (table.game.result.ending_label, table.game.result.winners) == ("A-", [])


def test_everyone_is_told_that_a_secret_was_changed_by_hand_but_not_how():
    secret = GAME.replace("gold = 3,", "gold = 3, secret,")
    table = Played(design_for(secret, Pets=cards(("Ant", 7))))
    table.tap("Change Gold", "2", seat=2)
    assert table.log(2)[-1] == "Cy, by hand: Cy’s gold rises to 5."
    assert table.log()[-1] == table.log(0)[-1] == "Cy, by hand: nothing that you can see changes."


def test_the_spaces_of_a_grid_with_one_row_go_by_number():
    line = GAME.replace("track road from Pets", "grid road 6 by 1")
    table = Played(design_for(line, Pets=cards(("Ant", 7))))
    table.tap("Move Cart", "Ann", "Space 4", seat=2)
    assert table.log()[-1] == "Cy, by hand: Ann’s cart moves to space 4."
