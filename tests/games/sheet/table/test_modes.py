import pytest

from games.engine import TABLE, ChanceNeeded, Game, Refused, design_problems
from games.sheet import OWN_SHEET
from tests.games.sheet.table.played import Played, design_for, example_design, plugin_for

ROUNDS = """
    players 1 to 4
    each player has
      counter score
    play rounds
      all at once
        ask for points, optional
        add points to score
      finish "Target reached", highest score wins if any(players where score >= 100)
"""


@pytest.mark.parametrize(
    ("name", "modes"),
    [
        ("scorepad", ["scorepad", "digital"]),
        ("pig", ["scorepad", "real", "digital"]),
        ("race", ["digital", "scorepad", "real"]),
        ("hearts", ["digital", "scorepad"]),
        ("no-thanks", ["digital"]),
    ],
)
def test_a_sheet_has_the_modes_that_make_sense_for_it(name, modes):
    assert list(plugin_for(example_design(name)).modes) == modes


def test_real_cards_are_not_offered_if_one_would_stay_face_down():
    text = "players 2\npile deck from Standard\n{} out\nshuffle deck\ndraw 1 from deck to out"
    modes = [list(plugin_for(design_for(text.format(shape))).modes) for shape in ("row", "pile")]
    assert ["real" in each for each in modes] == [True, False]


def test_any_device_answers_for_anyone_on_a_scorepad():
    table = Played(ROUNDS, mode="scorepad")
    assert [offer.for_seat for offer in table.game.offers(TABLE) if not offer.aside] == [0, 1, 2]
    for scores in (["60", "-5.5", ""], ["40", "120", "7"]):
        names = ("Ann", "Bo", "Cy")
        sent = [table.action(f"{n}: Enter", s) for n, s in zip(names, scores, strict=True)]
        for action in sent:
            table.game.submit(1, action)
    result = table.game.result
    assert (result.ending_label, result.winners) == ("Target reached", [1])
    assert result.scores == [100, 114.5, 7]
    assert result.measures["rounds"] == 2
    assert result.measures["score_after_each_round"] == [60, -5.5, 0]


def test_a_scorepad_is_not_finished_while_some_answers_would_be_dropped():
    table = Played(ROUNDS, mode="scorepad")
    table.tap("Ann: Enter", "5")
    with pytest.raises(Refused, match="Enter the others’ first"):
        table.tap("Finish", "Target reached")


def test_a_scorepad_block_runs_instead_of_the_flow_and_measures_none_of_its_options():
    text = """
        players 2
        pile deck from Standard
        each player has
          counter score
        scorepad
          all at once
            ask for points
            add points to score
          finish, lowest score wins
        choose
          "Shuffle"
            shuffle deck
    """
    assert Played(text, 2).moves() == ["Shuffle"]
    table = Played(text, 2, "scorepad")
    assert table.game.screen(TABLE).slots == []
    table.answer("9")
    table.answer("4")
    assert (table.game.result.winners, table.game.result.measures) == (
        [1],
        {"score_at_the_end": [9, 4]},
    )


def test_a_card_game_without_a_scorepad_block_keeps_rounds_turns_and_counters():
    table = Played(example_design("deck-builder"), 2, "scorepad")
    assert table.moves() == [
        *("End round 1", "Next turn", "Change Purse", "Change Score"),
        *("Finish", "Name the winners"),
    ]
    table.tap("Next turn")
    table.tap("End round 1", "2.5", "")
    table.tap("Change Score", "Bo", "7")
    assert table.game.screen(TABLE).status == "Round 2"
    table.tap("Finish", "Highest score wins")
    assert table.log() == [
        "Round 1 begins.",
        "It is Bo’s turn.",
        "Ann scores 2.5.",
        "Round 2 begins.",
        "Bo scores 7.",
        "The game is over. Bo wins.",
    ]
    result = table.game.result
    assert (result.scores, result.measures["rounds"]) == ([2.5, 7], 2)
    assert not [name for name in result.measures if name.startswith(("uses_of", "plays"))]


def test_that_scorepad_keeps_the_rules_that_need_no_cards():
    text = """
        players 2
        pile deck from Standard
        each player has
          counter life = 3
          hand
        whenever hand is empty
          finish "Empty", player wins
        whenever any(players where life <= 0)
          finish "Slain", highest life wins
        ask for a card from hand
    """
    table = Played(text, 2, "scorepad")
    table.tap("Change Life", "Ann", "-3")
    assert (table.game.result.ending, table.game.result.winners) == ("slain", [1])


def test_real_dice_and_cards_are_asked_for():
    table = Played(example_design("race"), 2, "real")
    with pytest.raises(ChanceNeeded, match="What did the d6 show"):
        table.tap("Roll one die")
    with pytest.raises(ChanceNeeded, match="Which card came from Events") as needed:
        table.tap("Roll one die", chance=["3"])
    [storm] = [c.token for c in needed.value.field.choices() if c.label == "Storm"]
    table.tap("Roll one die", chance=["3", storm])
    assert table.log()[1:] == [
        "Ann rolls 3 and moves to Signpost (space 4).",
        "Signpost: Ann turns up Storm from the events.",
        "Storm: Ann is now resting.",
    ]
    assert table.game.verify() is None


def test_a_shared_device_asks_who_only_where_it_matters():
    table = Played(
        """
        players 3
        counter doom
        each player has
          counter gold = 3
        any time "Pay up" if gold > 0
          take 3 from gold
        any time "Storm"
          do storm
        to storm
          add highest(players, gold) to doom
          for each player
            add 0 to gold
        wait until doom > 9
    """,
        mode="scorepad",
    )
    table.tap("Pay up", "Bo")
    assert (table.counters("gold"), table.options("Pay up")) == (["3", "0", "3"], ["Ann", "Cy"])
    assert table.offer("Storm").fields == {}
    table.tap("Storm")
    assert table.log()[-2:] == ["Storm.", "The doom rises to 3."]


def test_a_sheet_with_a_mistake_says_so_instead_of_playing():
    design = design_for("players 2\nadd 1 to nothing")
    [problem] = design_problems(OWN_SHEET, design)
    assert problem.startswith("Line 2:")


def test_a_table_of_the_first_format_opens_without_a_referee():
    game = Played(ROUNDS, mode="scorepad").game
    header = game.header
    header["rules"]["sheet"] = {"format": 1}
    assert Game(header, game.entries(), OWN_SHEET).referee is None
