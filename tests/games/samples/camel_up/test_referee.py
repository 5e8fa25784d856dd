import pytest

from games.engine import TABLE, Action, Game, Refused, SetCard, design_problems
from games.samples.camel_up import PLUGIN
from tests.games.notebooks import with_cells
from tests.games.samples.camel_up.race import Race, design

CROWD = {2: "White Blue Green", 4: "Orange"}


def test_a_camel_carries_those_above_it_and_lands_on_top():
    race = Race(CROWD).roll("Blue", 2)
    assert (race.stack(2), race.stack(4)) == ("White", "Orange Blue Green")


@pytest.mark.parametrize(
    ("side", "space", "stack"),
    [("mirage", 2, "Blue Green White"), ("oasis", 4, "Orange Blue Green")],
)
def test_a_desert_tile_pushes_camels_and_pays_its_owner(side, space, stack):
    race = Race(CROWD).tap("desert", space=3, side=side).roll("Blue", 1)
    assert (race.stack(space), race.coins) == (stack, [4, 3, 3])


def test_a_desert_tile_keeps_clear_of_rivals_tiles_but_may_move_next_door():
    race = Race({4: "Blue Green Orange White Yellow"}, players=2)
    race.tap("desert", space=7, side="oasis")
    assert race.offers["desert"].fields["space"].options == [2, 3, 5, *range(9, 17)]
    race.roll("Yellow", 1)
    assert race.offers["desert"].fields["space"].options == [2, 3, 6, *range(8, 17)]


def test_a_leg_pays_its_net_total_and_everything_returns():
    race = Race({5: "Blue", 9: "Green"}, players=2).set_coins(0, 0)
    race.tap("desert", space=15, side="oasis").tap("leg_bet", camel="Green")
    race.tap("leg_bet", camel="White").roll("White", 1)
    race.tap("leg_bet", camel="Green").roll("Orange", 1)
    race.tap("leg_bet", camel="Blue").tap("leg_bet", camel="Green")
    assert race.keys["Green"] not in race.offers["leg_bet"].fields["camel"].options
    race.roll("Yellow", 1).roll("Blue", 1).roll("Green", 1)
    assert race.coins == [3 + 1 - 1 + 2, 3 + 5 + 2 + 3]
    assert (race.view.get("leg"), race.view.get("turn"), race.view.get("desert.0")) == (2, 1, None)
    assert len(race.offers["leg_bet"].fields["camel"].options) == 5


def three_winner_bets(label):
    race = Race({12: "Blue"}, design(label))
    for _ in range(3):
        race.tap("overall", pile="winner")
    return race


def test_right_overall_cards_pay_oldest_first():
    race = three_winner_bets("first-edition")
    assert "revoke" not in race.offers
    race.tap("desert", space=15, side="oasis").roll("Blue", 3)
    for camel in ("Green", "Orange", "White", "Yellow"):
        race.roll(camel, 1)
    before = race.roll("Blue", 1).coins
    result = race.reveal("Blue", "Green", "Blue")
    assert [after - was for after, was in zip(result.scores, before, strict=True)] == [8, -1, 5]
    assert (result.measures["legs"], result.measures["last_leg_bets"]) == (2, 0)


def test_a_revoked_card_costs_a_coin_and_rejoins_the_end_of_the_pile():
    race = three_winner_bets("early-close").tap("revoke", card="1")
    assert race.coins == [2, 3, 3]
    race.roll("Green", 1).roll("White", 1).tap("overall", pile="winner")
    race.roll("Orange", 1).roll("Yellow", 1)
    assert "revoke" not in race.offers
    before = race.roll("Blue", 3).roll("Blue", 3).coins
    result = race.reveal("Green", "Blue", "Blue")
    assert [after - was for after, was in zip(result.scores, before, strict=True)] == [5, -1, 8]


def test_revoking_needs_the_fee():
    assert "revoke" not in three_winner_bets("early-close").set_coins(0, 0).offers


def test_overall_bets_close_when_a_camel_reaches_thirteen():
    race = three_winner_bets("early-close")
    assert {"overall", "revoke"} < race.offers.keys()
    assert race.roll("Blue", 1).offers.keys() == {"roll", "leg_bet", "desert"}


def test_the_race_ends_only_past_sixteen():
    assert Race({14: "Blue"}).roll("Blue", 2).game.result is None
    result = Race({14: "Blue"}).tap("desert", space=16, side="oasis").roll("Blue", 2).game.result
    assert (result.scores, result.winners) == ([4, 4, 3], [0, 1])


def test_the_floor_applies_to_each_card_in_turn_and_no_camel_is_revealed_twice():
    race = Race({16: "Blue"}, players=2).set_coins(0, 0)
    race.tap("overall", pile="loser").roll("Yellow", 1).tap("overall", pile="winner")
    race.roll("Blue", 1).reveal("White")
    with pytest.raises(Refused):
        race.reveal("White")
    assert race.reveal("Green").scores[0] == 8


def test_a_player_has_one_card_for_each_camel():
    race = Race({}, players=2)
    for _ in range(10):
        race.tap("overall", pile="loser")
    assert "overall" not in race.offers


def test_nobody_else_can_tell_an_overall_bets_camel_even_when_it_is_revoked():
    def seen_after(camel):
        game = Game.start(PLUGIN, "digital", design("early-close"), 2, seed="1")
        bet = Action("overall", {"pile": "winner", "camel": camel.key})
        for seat, action in [(0, bet), (1, Action("roll")), (0, Action("revoke", {"card": "1"}))]:
            game.submit(seat, action)
            yield {viewer: (game.screen(viewer), game.log(viewer)) for viewer in (TABLE, 0, 1)}

    for one, other in zip(*map(seen_after, design().lists["Camels"][:2]), strict=True):
        assert [one[viewer] == other[viewer] for viewer in (TABLE, 0, 1)] == [True, False, True]


def test_edited_dice_and_tiles_change_play():
    version = with_cells(design(), "Camels", "Blue", Die="1, 6")
    version = with_cells(version, "Leg tiles", "Top tile", First="9")
    race = Race({11: "Blue"}, version).tap("leg_bet", camel="Blue")
    with pytest.raises(Refused):
        race.roll("Blue", 2)
    assert race.roll("Blue", 6).game.result.scores == [12, 4, 3]


def test_a_bad_die_is_named():
    [problem] = design_problems(PLUGIN, with_cells(design(), "Camels", "Blue", Die="1 to 3"))
    assert problem.startswith("Die of “Blue” in Camels is “1 to 3”.")


def test_a_camel_cannot_be_patched_out_of_a_race():
    race = Race({})
    with pytest.raises(Refused, match="cannot add or remove Camels during a game"):
        race.game.edit(TABLE, SetCard("Camels", race.keys["Blue"], quantity=0))
