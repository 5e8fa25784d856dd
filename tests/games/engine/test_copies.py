import pytest

from games.engine import TABLE, WATCHER, Amend, MoveCard, Refused, SetCard, SetParam
from tests.games.engine.high_card import HighCard, play, start


def seen_by(game, viewer):
    screen = game.screen(viewer)
    return screen.seats, screen.slots


@pytest.mark.parametrize("viewer", [TABLE, 0])
def test_taking_a_hidden_card_out_looks_the_same_wherever_it_lay(viewer):
    tables = []
    for slot, index in [("deck", 0), ("hand.1", 0), ("hand.1", 2), ("hand.2", 1)]:
        game = start(players=3)
        card = game.view(WATCHER).cards(slot)[index]
        game.edit(0, SetCard("Cards", card.key, quantity=0))
        assert card.key not in [each.key for each in game.view(WATCHER).cards(slot)]
        tables.append(seen_by(game, viewer))
        assert play(game).result
        assert game.verify() is None
    assert all(table == tables[0] for table in tables)
    assert tables[0] != seen_by(start(players=3), viewer)


def test_with_no_deck_to_swap_from_a_hidden_card_stays_and_a_face_up_one_goes():
    game = start()
    while game.view(TABLE).count("deck"):
        game.edit(0, MoveCard("deck", "discards"))
    with pytest.raises(Refused, match="without showing where it is"):
        game.edit(0, SetCard("Cards", game.view(1).cards("hand.1")[0].key, quantity=0))
    game.edit(0, SetCard("Cards", game.view(TABLE).cards("discards")[0].key, quantity=0))
    assert game.view(TABLE).count("discards") == 7


def test_an_override_takes_a_card_out_of_the_game():
    game = start()
    game.edit(0, MoveCard("deck", ""))
    assert game.view(TABLE).count("deck") == 7
    assert game.log(1)[-1].text == "A card is moved by hand from Deck out of the game."


def test_the_parts_of_one_patch_are_undone_together():
    game = start()
    game.edit(0, Amend((SetParam("rounds", "3"), SetCard("Cards", "k1", {"Power": "50"}))))
    assert (game.rules.params["rounds"], game.rules.lists["Cards"][0].values["Power"]) == (3, 50)
    game.undo(0)
    assert (game.rules.params["rounds"], game.rules.lists["Cards"][0].values["Power"]) == (2, 1)


def test_a_fixed_list_keeps_its_quantities_and_its_cells_can_still_change():
    referee = HighCard()
    referee.fixed = ("Cards",)
    game = start(referee)
    with pytest.raises(Refused, match="cannot add or remove Cards"):
        game.edit(0, SetCard("Cards", "k1", quantity=0))
    game.edit(0, SetCard("Cards", "k1", {"Power": "50"}))
    assert game.rules.lists["Cards"][0].values["Power"] == 50
