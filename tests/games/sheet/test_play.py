import pytest
from msgspec.structs import replace

from games.engine import TABLE, ChanceNeeded, Game, Refused, SetCard, SetParam
from games.sheet import OWN_SHEET
from games.sheet.data import steps
from games.sheet.data.parts import Counter, Die, Ending, Exit, Phase, Play, Sheet
from games.sheet.data.refs import Ref
from games.sheet.play.plugin import plugin_for
from games.sheet.starters import STARTERS
from tests.games.sheet.sheets import (
    BUILDER,
    Played,
    answer,
    button,
    counter,
    n,
    place,
    when,
    with_button,
)

GOLD = Sheet(counters=(Counter("gold", "Gold", start=n(3), least=n(0), most=n(10)),))


def starter(key):
    return STARTERS[key].make("Market")


@pytest.mark.parametrize(
    ("sheet", "modes"),
    [
        (starter("score"), ["scorepad", "digital"]),
        (starter("role-playing"), ["scorepad", "real", "digital"]),
        (starter("hidden-roles"), ["digital"]),
        (BUILDER, ["digital", "scorepad"]),
    ],
)
def test_a_sheet_has_the_modes_that_make_sense_for_it(sheet, modes):
    assert list(plugin_for(sheet).modes) == modes


def test_a_round_is_scored_in_one_form_and_the_target_ends_the_game():
    table = Played(starter("score"))
    table.tap("Score the round", "60", "-5", "")
    assert table.prompt == "Round 2. Ben begins this round."
    table.tap("Score the round", "40", "120", "7")
    result = table.game.result
    assert (result.ending_label, result.winners, result.scores) == (
        "Target reached",
        [1],
        [100, 115, 7],
    )
    assert result.measures["rounds"] == 2
    assert result.measures["score_after_each_round"] == [80, 55, 3.5]


def test_a_counter_stops_at_its_limits_and_takes_decimals_by_hand():
    table = Played(with_button(GOLD, steps.Subtract(n(2), counter("gold", "others"))))
    table.tap("Go")
    table.tap("Go")
    table.tap("Change Gold", "Ben", "2.5")
    table.tap("Change Gold", "Cy", "99")
    assert table.shown("Gold") == ["3", "2.5", "10"]


def test_a_secret_counter_is_shown_and_told_only_to_its_owner():
    sheet = Sheet(counters=(Counter("gold", "Gold", secret=True),))
    table = Played(with_button(sheet, steps.Add(n(7), counter("gold"))), mode="digital")
    table.tap("Go", seat=0)
    assert (table.shown("Gold", 0), table.shown("Gold", 1)) == (
        ["7", None, None],
        [None, "0", None],
    )
    assert (table.log(0)[-1], table.log(1)[-1]) == ("Ana’s Gold: 0 → 7.", "Ana: Go.")


def test_a_step_for_each_player_is_decided_for_all_before_it_changes_any():
    poorest = when(counter("gold", "each"), "is", Ref("lowest", "gold"))
    table = Played(with_button(GOLD, steps.Add(n(5), counter("gold", "each"), when=poorest)))
    table.tap("Change Gold", "Ben", "1")
    table.tap("Go")
    assert table.shown("Gold") == ["8", "4", "8"]


def test_a_question_in_the_middle_pauses_the_button_and_survives_a_restart():
    sheet = with_button(
        GOLD,
        steps.AskPlayer(another=True, name="Victim"),
        steps.AskNumber(
            n(0),
            counter("gold", "answer:Victim"),
            whom=Ref("player", whose="answer:Victim"),
            name="Bribe",
        ),
        steps.Subtract(answer("Bribe"), counter("gold", "answer:Victim")),
        steps.Add(answer("Bribe"), counter("gold")),
    )
    table = Played(sheet, mode="digital")
    assert table.options("Go", 0) == ["Ben", "Cy"]
    table.tap("Go", "Cy", seat=0)
    table.game = Game(table.game.header, table.game.entries(), OWN_SHEET)
    assert (table.game.awaited, table.game.offers(0)) == ((2,), [])
    with pytest.raises(Refused, match="from 0 to 3"):
        table.tap("Go", "4", seat=2)
    table.tap("Go", "2", seat=2)
    assert (table.shown("Gold"), table.game.awaited) == (["5", "3", "1"], (0,))


def test_a_secret_vote_waits_for_everyone_and_reveals_the_teams_at_the_end():
    table = Played(starter("hidden-roles"), 4, "digital")
    spy = table.shown("Team").index("Spies")
    assert [team is not None for team in table.shown("Team", 1)] == [False, True, False, False]
    table.tap("Call the vote", seat=0)
    names = ["Ana", "Ben", "Cy", "Di"]
    for seat in range(4):
        assert table.shown("Votes") == ["0"] * 4
        table.tap("Call the vote", names[spy - (seat == spy)], seat=seat)
    result = table.game.result
    assert (result.ending, result.roles[spy]) == ("spies_caught", "Spies")
    assert result.winners == [seat for seat in range(4) if seat != spy]
    assert result.measures["wins_for_agents"] == 1


def test_teams_share_a_score_and_a_tie_plays_on():
    table = Played(starter("teams"), 4)
    for points in ["8", "8", "8", "8", "8", "8", "8", "8"]:
        table.tap("Score the turn", points)
    assert (table.shown("Red Score"), table.game.result) == (["32"], None)
    for points in ["0", "1", "0", "0"]:
        table.tap("Score the turn", points)
    assert (table.game.result.winners, table.game.result.scores) == ([1, 3], [32, 33, 32, 33])


@pytest.mark.parametrize(
    ("phases_of", "label", "prompts"),
    [
        (
            "turn",
            "Next phase",
            [
                "1 · Night. It is Ana",
                "1 · Day. It is Ben",
                "1 · Night. It is Ben",
                "2 · Day. It is Ana",
            ],
        ),
        (
            "round",
            "Next turn",
            [
                "1 · Day. It is Ben",
                "1 · Night. It is Ana",
                "1 · Night. It is Ben",
                "2 · Day. It is Ana",
            ],
        ),
    ],
)
def test_phases_divide_a_turn_or_a_round_and_hold_their_own_buttons(phases_of, label, prompts):
    sheet = Sheet(
        play=Play(phases_of=phases_of), phases=(Phase("day", "Day"), Phase("night", "Night"))
    )
    table = Played(with_button(sheet, steps.Say("Boo"), phase=Ref("phase", "night")), 2)
    for prompt in prompts:
        table.tap(label)
        assert table.prompt == f"Round {prompt}’s turn."
        assert bool(table.offer("Go")) == ("Night" in prompt)


def test_whoever_goes_out_loses_the_turn_and_the_last_one_in_wins():
    sheet = replace(
        with_button(GOLD, steps.Set(counter("gold"), n(0))),
        exits=(Exit("broke", "Broke", when(counter("gold"), "is", 0)),),
        endings=(Ending("last", "Last", when=when(Ref("still_in"), "is", 1), winners="last_in"),),
    )
    table = Played(sheet)
    table.tap("Go")
    assert table.log()[-2:] == ["Ana is out: Broke.", "It is Ben’s turn."]
    table.tap("Go")
    assert table.game.result.winners == [2]
    assert table.game.result.measures["out_by_broke"] == [1, 1, 0]


def test_a_real_die_is_asked_for_and_its_faces_compare_by_word_and_add_by_worth():
    sheet = with_button(
        replace(GOLD, dice=(Die("war", "War die", ("Sword = 2", "Shield = 2", "Miss")),)),
        steps.Roll(Ref("die", "war"), name="Hit"),
        steps.Stop(when=when(answer("Hit"), "is", "shield")),
        steps.Add(answer("Hit"), counter("gold")),
        steps.Measure(answer("Hit"), "Damage dealt"),
    )
    table = Played(sheet, 1, "real")
    with pytest.raises(ChanceNeeded, match="What did War die show"):
        table.tap("Go")
    for face in "012":
        table.tap("Go", chance=[face])
    table.tap("Finish", "Nobody wins")
    assert (table.shown("Gold"), table.game.result.measures["damage_dealt"]) == (["5"], 2)


def test_only_affordable_cards_are_offered_and_the_row_refills():
    table = Played(BUILDER, 2, "digital")
    assert (table.offer("Buy", 0), table.offer("Play", 1)) == (None, None)
    table.tap("Change Coins", "Ana", "3", seat=0)
    assert set(table.options("Buy", 0)) == {"Mill"} < set(table.names_in("market.row"))
    table.tap("Buy", "Mill", seat=0)
    assert (table.shown("Coins"), table.shown("Fame")) == (["1", "0"], ["1", "0"])
    assert (table.names_in("own.discards.0"), len(table.names_in("market.row"))) == (["Mill"], 3)


def test_picked_cards_count_as_used_and_those_swept_away_do_not():
    table = Played(BUILDER, 2, "digital", rounds="1")
    for _ in range(2):
        table.tap("Play", "Penny", seat=0)
    table.tap("Buy", "Mill", seat=0)
    table.tap("End the turn", seat=0)
    table.tap("Play", "Penny", seat=1)
    table.tap("End the turn", seat=1)
    assert {name: n for name, n in table.game.result.measures.items() if ":" in name} == {
        **{"plays:Penny": 3, "plays:Hut": 0, "plays:Mill": 1, "plays:Tower": 0},
        **{"user_wins:Penny": 0.5, "user_wins:Mill": 1},
    }


def test_an_empty_pile_refills_from_its_own_discards():
    table = Played(BUILDER, 2, "digital")
    for seat in (0, 1, 0):
        table.tap("End the turn", seat=seat)
    sizes = [len(table.names_in(f"own.{zone}.0")) for zone in ("pile", "hand", "discards")]
    assert sizes == [5, 3, 0]
    assert "The discards are shuffled into Ana’s pile." in table.log()


def test_any_card_can_be_moved_by_hand_and_a_hidden_one_is_not_named():
    table = Played(BUILDER, 2, "digital")
    table.tap("Move from Ana’s hand", table.names_in("own.hand.0")[0], "Ben’s hand", seat=0)
    table.tap("Deal cards from anywhere", "the Market pile", "2", "Ben’s hand", seat=1)
    assert len(table.names_in("own.hand.1")) == 6
    assert table.log()[-2:] == [
        "A card: from Ana’s hand to Ben’s hand.",
        "2 cards: from the Market pile to Ben’s hand.",
    ]


def test_patches_to_cards_and_parameters_are_obeyed_or_refused_with_the_place():
    table = Played(BUILDER, 2, "digital")
    table.game.edit(TABLE, SetCard("Market", "mill", {"Cost": "0"}))
    assert set(table.options("Buy", 0)) == {"Mill"}
    with pytest.raises(Refused, match="the ending “Time”: the parameter “rounds” is “soon”"):
        table.game.edit(TABLE, SetParam("rounds", "soon"))
    table.game.edit(TABLE, SetParam("rounds", "1"))
    table.tap("End the turn", seat=0)
    table.tap("End the turn", seat=1)
    assert table.game.result.ending == "time"


def test_a_scorepad_leaves_the_cards_to_the_table():
    table = Played(BUILDER, 2)
    shown = [offer.label for offer in table.game.offers(TABLE) if not offer.aside]
    assert shown == ["Next turn", "Change Coins", "Change Fame"]


def test_two_devices_that_press_a_turn_button_together_count_once():
    table = Played(with_button(GOLD, steps.NextTurn()))
    action = table.offer("Go").action()
    table.game.submit(0, action)
    with pytest.raises(Refused, match="Too late"):
        table.game.submit(1, action)


def test_on_one_device_a_button_for_anyone_asks_who_and_offers_only_those_it_allows():
    go = button(
        "Go",
        steps.Subtract(n(3), counter("gold")),
        runs="anyone",
        when=when(counter("gold"), "above", 0),
    )
    table = Played(replace(GOLD, buttons=(go,)))
    table.tap("Go", "Ben")
    assert (table.shown("Gold"), table.options("Go")) == (["3", "0", "3"], ["Ana", "Cy"])


def test_a_drawn_card_gives_its_column_to_later_steps():
    sheet = with_button(
        BUILDER,
        steps.Draw(n(1), place("market.pile"), place("market.discards"), "Top"),
        steps.Add(Ref("column", "Top", column="Cost"), counter("fame")),
    )
    table = Played(sheet, 2, "digital")
    table.tap("Go", seat=0)
    [card] = table.names_in("market.discards")
    assert table.shown("Fame")[0] == {"Mill": "2", "Tower": "4"}[card]
