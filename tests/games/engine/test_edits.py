import pytest

from games.engine import (
    TABLE,
    WATCHER,
    Game,
    MoveCard,
    NewRule,
    Refused,
    SetCard,
    SetParam,
    SetValue,
)
from tests.games.engine.high_card import play, start


def names(game):
    view = game.view(WATCHER)
    return [card.name for slot in ("deck", "hand.0", "hand.1") for card in view.cards(slot)]


def test_a_patched_parameter_changes_play_and_can_be_undone():
    game = start()
    game.edit(0, SetParam("rounds", "3"))
    assert game.log(1)[-1].text == "From now on, “Rounds” is 3."
    assert [edit["input"] for edit in game.edits] == [
        {"type": "param", "name": "rounds", "value": "3"}
    ]
    game.undo(0)
    assert (game.rules.params["rounds"], game.edits) == (2, [])
    game.edit(0, SetParam("rounds", "1"))
    assert play(game).view(TABLE).get("round") == 1
    assert game.verify() is None


def test_a_patched_card_changes_where_it_lies_and_opens_without_the_referee():
    game = start()
    card = game.view(0).cards("hand.0")[0]
    game.edit(1, SetCard("Cards", card.key, {"Power": "99", "Text": "Unbeatable"}))
    patched = Game(game.header, game.entries(), None).view(0).cards("hand.0")[0]
    assert (patched.values["Power"], patched.face.text) == (99, "Unbeatable")
    assert play(game, 2).view(TABLE).get("score.0") > 0


@pytest.mark.parametrize("quantities", [[0], [3], [3, 1], [0, 2]])
def test_a_patched_quantity_adds_and_removes_copies(quantities):
    game = start()
    for quantity in quantities:
        game.edit(0, SetCard("Cards", "k5", quantity=quantity))
    assert names(game).count("Power 5") == quantities[-1]
    assert names(Game(game.header, game.entries(), None)) == names(game)


def test_overrides_edit_the_table_without_naming_hidden_cards():
    game = start()
    game.edit(0, SetValue("score.1", "12"))
    game.edit(0, MoveCard("deck", "hand.1"))
    game.edit(0, MoveCard("hand.0", "discards", str(game.view(0).cards("hand.0")[0].id)))
    view = game.view(TABLE)
    assert [view.get("score.1"), view.count("hand.1"), view.count("discards")] == [12, 4, 1]
    assert "Power" not in str(game.log(TABLE))
    assert play(game).verify() is None


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (SetValue("score.0", "lots"), "Enter a number"),
        (SetValue("deck", "1"), "cannot be changed in this way"),
        (MoveCard("discards", "deck"), "Discards has no card"),
        *((MoveCard("hand.1", "deck", str(n)), "not one of the choices") for n in (0, 13)),
        (SetParam("rounds", "0"), "from 1 to 3"),
        (SetParam("speed", "1"), "cannot be changed"),
        (SetCard("Cards", "k1", {"Power": "big"}), "Power of “Power 1” in Cards is “big”"),
        (SetCard("Cards", "k1", quantity=5_000), "at most 5,000 cards"),
        (SetCard("Cards", "gone", quantity=1), "no such card"),
        (NewRule(" "), "Enter some text"),
    ],
)
def test_a_bad_edit_is_refused_and_changes_nothing(edit, complaint):
    game = start()
    with pytest.raises(Refused, match=complaint):
        game.edit(0, edit)
    assert (len(game), game.screen(WATCHER)) == (1, start().screen(WATCHER))


def test_ending_early_can_be_undone():
    game = start()
    game.end(0)
    with pytest.raises(Refused, match="game is over"):
        game.edit(0, NewRule("Aces are high."))
    game.undo(1)
    assert (game.result, game.awaited) == (None, (0, 1))
