from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from games.engine import (
    TABLE,
    Action,
    Game,
    MoveCard,
    Refused,
    SetCard,
    SetParam,
    Simulation,
    design_problems,
    installed,
)
from games.samples.red_handed import PLUGIN
from tests.games.samples.red_handed.house import (
    VERSIONS,
    at,
    card,
    choices,
    laid_out,
    pick,
    prowl,
    story,
    verbs,
)


def test_it_is_installed():
    assert installed().plugins["red-handed"] is PLUGIN


def test_a_turn_asks_take_or_draw_only_when_both_are_possible():
    game = laid_out("turn", ["Hall", "Lounge", "Landing"], deck="Study, Dagger, Lock, Kitchen")
    assert choices(game, 0) == ["Hall", "Study"]
    pick(game, 0, "Study")
    assert verbs(game, 1) == ["take", "draw"]
    game.submit(1, Action("draw"))
    pick(game, 1, "Lounge")
    assert (at(game, "doorstep.1"), at(game, "doorstep.2")) == (["Hall"], ["Dagger"])


def test_the_killer_card_cannot_be_passed():
    game = laid_out("turn", ["Killer", "Lounge", "Landing"], deck="Study, Hall, Lock")
    study = game.view(0).cards("hand.0")[1]
    with pytest.raises(Refused):
        game.submit(0, Action("pass", {"card": study}))


def test_empty_doorsteps_are_refilled_unless_a_lock_is_up():
    game = laid_out("refill", ["Hall", "Study / / Lock", "Landing / Lounge"])
    assert [game.view(TABLE).count(f"doorstep.{seat}") for seat in range(3)] == [1, 0, 1]


def test_a_locked_player_is_no_target():
    game = laid_out("lights_out", ["Killer / Hall", "Study / Kitchen / Lock", "Landing / Lounge"])
    assert game.offers(0)[0].fields["target"].options == [2]


@pytest.mark.parametrize(("label", "out"), [("1.0", []), ("2.0", [2])])
def test_nobody_taps_through_a_lights_out_in_which_no_prowl_is_possible(label, out):
    game = laid_out("lights_out", ["Killer / Hall", "Study / Kitchen", ""], label, out=out)
    assert verbs(game, 0) == ["tidy"]


def test_a_switch_exchanges_two_doorstep_cards():
    game = laid_out("lights_out", ["Killer / Hall", "Study / Kitchen", "Dagger / Lounge"], "2.0")
    prowl(game, 0, "switch", [1, 2])
    assert (at(game, "hand.1"), at(game, "hand.2")) == (["Lounge", "Study"], ["Dagger", "Kitchen"])


def test_a_killer_card_on_the_doorstep_does_not_prowl():
    game = laid_out("lights_out", ["Hall / Killer", "Study / Kitchen", "Dagger / Lounge"])
    assert verbs(game, 0) == ["hide"]


def test_a_victim_holding_red_handed_is_not_caught_as_the_killer():
    game = laid_out(
        "lights_out", ["Killer / Hall", "Study / Red Handed", "Dagger / Lounge"], discards="Lock"
    )
    pick(prowl(game, 0, "place", 1), 1, "Study")
    assert (game.result, at(game, "face_up.1")) == (None, ["Red Handed"])


def test_an_attacker_draws_from_the_deck_when_there_are_no_discards():
    seats = ["Killer / Hall", "Lock / Kitchen", "Study / Lounge"]
    game = prowl(laid_out("lights_out", seats, deck="Gallery, Landing, Balcony"), 0, "place", 1)
    assert at(game, "hand.0") == ["Gallery", "Hall"]


@pytest.mark.parametrize(
    ("seats", "ending", "winners", "killer_wins"),
    [
        (["Killer / Hall", "Lock / Kitchen", "Dagger / Dagger"], "killer_last", [0], 1),
        (["Killer / Dagger", "Lock / Dagger", "Hall / Lounge"], "lone_survivor", [2], 0),
        (["Killer / Dagger", "Lock / Dagger", ""], "nobody_left", [], 0),
    ],
)
def test_an_attack_can_end_the_game(seats, ending, winners, killer_wins):
    game = laid_out("lights_out", seats, "3.3 swap", out=[] if seats[2] else [2])
    result = prowl(game, 0, "swap", 1).result
    assert (result.ending, result.winners, result.roles[0]) == (ending, winners, "Killer")
    assert (result.measures["killer_wins"], result.measures["murdered"]) == (killer_wins, 1)


def test_red_handed_face_up_catches_the_killer_even_with_a_dagger():
    game = laid_out("reveal", ["Killer / Dagger / Red Handed", "Hall", "Study"])
    assert game.result.ending == "caught"


def test_a_face_up_card_is_discarded_after_one_round():
    game = laid_out("reveal", ["Hall / Lounge / Red Handed", "Study / / Lock", "Landing"])
    assert at(game, "discards") == ["Lock", "Red Handed"]
    assert game.awaited == (0,)


@pytest.mark.parametrize(
    ("label", "hand", "is_showdown"),
    [("2.0", "Killer", True), ("2.0", "Hall", False), ("1.0", "Killer", False)],
)
def test_a_showdown_needs_two_players_and_the_killer_card_in_hand(label, hand, is_showdown):
    game = laid_out(
        "end_round", [hand, "", "Study / / Red Handed"], label, discards="Lock", out=[1]
    )
    assert (game.result is not None) == is_showdown
    if is_showdown:
        assert len(at(game, "deck") + at(game, "showdown")) == 15


def test_the_next_round_starts_with_the_next_player_still_in():
    game = laid_out("end_round", ["Hall", "", "Study", "Lounge"], out=[1])
    assert "Round 2 begins with Cy." in story(game, TABLE)


def test_drawing_the_second_last_card_shuffles_the_discards_back_in():
    game = laid_out("turn", ["Hall", "Study", "Lounge"], deck="Lock, Dagger", discards="Kitchen")
    assert (at(game, "deck"), at(game, "discards")) == (["Dagger", "Kitchen"], [])


def test_survival_finishes_the_round_of_the_last_draw_and_skips_impossible_turns():
    seats = ["Hall", "Study / / Lock", "Lounge"]
    game = laid_out("turn", seats, "3.3 survival", deck="Kitchen", discards="Dagger")
    while game.awaited:
        game.submit(*game.bot_move(dict.fromkeys(range(3), "default")))
    assert "Cy has no card to pick up, and waits." in story(game, TABLE)
    assert (game.result.ending, game.result.winners) == ("home_free", [0, 1, 2])
    assert game.result.measures["rounds"] == 1
    assert "first_knock_out" not in game.result.measures


def test_the_round_limit_is_a_draw():
    game = laid_out("end_round", ["Hall", "Study", "Killer"], options={"max_rounds": "1"})
    assert (game.result.ending, game.result.winners) == ("draw", [])


def test_a_version_needs_one_killer_and_enough_cards():
    design = replace(VERSIONS["3.3"], lists={"Cards": [card("Hall", "open space", 5)]})
    assert design_problems(PLUGIN, design) == [
        "Cards needs exactly one card of Kind killer, and has 0.",
        "3 players need 6 cards, and Cards has 5.",
    ]
    with pytest.raises(Refused, match="exactly one"):
        Game.start(PLUGIN, "digital", VERSIONS["3.3"], 3).edit(
            0, SetCard("Cards", "killer", quantity=2)
        )


def test_the_card_list_drives_play():
    cards = [card("Killer", "killer"), card("Hall", "open space", 15)]
    design = replace(VERSIONS["1.0"], lists={"Cards": cards})
    summary = Simulation(PLUGIN, design, 3, seed=1, overrides={"max_rounds": "4"}).run(5)
    assert (summary.endings, summary.capped, summary.measures["rounds"]) == ({"draw": 5}, 5, 4)


@pytest.mark.parametrize("label", VERSIONS)
def test_play_goes_on_whenever_the_rules_or_the_table_are_changed(label):
    rng = Random(label)
    slots = ["deck", "discards", *(f"{s}.{n}" for s in ("hand", "doorstep") for n in range(4))]
    for seed in range(12):
        game = Game.start(PLUGIN, "digital", VERSIONS[label], 4, seed=str(seed))
        while game.awaited:
            edits = [
                SetCard("Cards", rng.choice(game.rules.lists["Cards"]).key, {}, rng.randrange(3)),
                SetParam("prowl", rng.choice(["none", "switch", "place", "swap"])),
                SetParam("mode", rng.choice(["survival", "last_one_standing"])),
                MoveCard(rng.choice(slots), rng.choice(slots)),
            ]
            with suppress(Refused):
                game.edit(0, rng.choice(edits))
            game.submit(*game.bot_move(dict.fromkeys(range(4), "default")))
        assert game.result.ending in PLUGIN.endings
