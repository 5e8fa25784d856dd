import json

import pytest

from games.engine import (
    TABLE,
    WATCHER,
    Action,
    ChanceNeeded,
    Design,
    Game,
    RefereeFault,
    Refused,
    Repeated,
    Unplayable,
    with_names,
)
from tests.games.engine.high_card import CARDS, DESIGN, PLUGIN, HighCard, play, start


def reopened(game, plugin=PLUGIN):
    # Sorted keys stand for a database that reorders them.
    header, entries = json.loads(json.dumps([game.header, game.entries()], sort_keys=True))
    return Game(header, entries, plugin)


def test_a_game_plays_to_a_result():
    result = play(start()).result
    assert result.ending_label == "Played out"
    assert result.measures == {"roll": sum(result.scores) / 2, "points": result.scores}
    assert all(result.scores[seat] == max(result.scores) for seat in result.winners)


def test_a_seat_sees_only_its_own_hand_and_a_card_back_has_no_id():
    mine, theirs = (seat.slots[1] for seat in start().screen(0).seats)
    assert all(card.face.name.startswith("Power") for card in mine.cards)
    assert [(card.face, card.token) for card in theirs.cards] == [(None, None)] * 3


def test_private_lines_reach_only_their_seat_and_a_watcher():
    game = play(start(), 1)
    assert [len(game.log(viewer)) for viewer in (0, 1, TABLE, WATCHER)] == [1, 0, 0, 1]


def test_the_log_holds_seat_numbers_that_become_names():
    line = play(start(), 2).log(TABLE, last=1)[0]
    assert with_names(line.text, ["Ann", "Ann"]).startswith("Ann has the high card")


def test_a_reopened_game_carries_on_as_the_first_would():
    game = play(start(), 3)
    assert play(reopened(game)).entries() == play(game).entries()


def test_a_stored_game_opens_and_ends_without_its_referee():
    game = play(start(), 3)
    bare = reopened(game, plugin=None)
    assert bare.screen(0).seats == game.screen(0).seats
    assert "not installed" in bare.screen(0).fault
    bare.end(0, [1])
    assert (bare.result.ending_label, bare.result.winners) == ("Ended early", [1])


def test_a_form_answers_with_tokens():
    game = start()
    choice = game.offers(0)[0].fields["card"].choices()[1]
    game.submit(0, Action("play", {"card": [choice.token]}))
    assert game.view(0).cards("played.0")[0].name == choice.label


def test_refusals_are_sentences_and_change_nothing():
    game = play(start(), 1)
    with pytest.raises(Refused, match="not your turn"):
        game.submit(0, Action("play"))
    with pytest.raises(Refused, match="not one of the choices"):
        game.submit(1, Action("play", {"card": game.view(0).cards("hand.0")[0]}))
    assert len(game) == 2


def test_a_request_key_is_used_once_even_after_a_restart():
    game = start()
    action = game.bot_action(0)
    game.submit(0, action, key="tap")
    with pytest.raises(Repeated):
        reopened(game).submit(0, action, key="tap")


def test_undo_takes_back_the_bots_moves_too_and_does_not_roll_again():
    game = play(start(), 2)
    after = game.screen(WATCHER)
    game.undo(0, bots=[1])
    assert game.screen(WATCHER) == start().screen(WATCHER) == reopened(game).screen(WATCHER)
    with pytest.raises(Refused, match="nothing to undo"):
        game.undo(0)
    assert play(game, 2).screen(WATCHER) == after


def test_an_exception_in_the_referee_commits_nothing():
    class Broken(HighCard):
        def reveal(self, table):
            table.add("score.0", 5)
            raise KeyError("a secret")

    game = play(start(Broken()), 1)
    before = game.screen(WATCHER)
    with pytest.raises(RefereeFault) as fault:
        play(game, 1)
    assert "secret" not in str(fault.value)
    assert (game.screen(WATCHER), len(game)) == (before, 2)


def test_rolling_back_and_catching_up():
    game, other = start(), play(start(), 3)
    game.catch_up(other.entries(len(game)))
    assert game.screen(WATCHER) == other.screen(WATCHER)
    game.roll_back(1)
    assert game.screen(WATCHER) == start().screen(WATCHER)


def test_a_copy_and_its_original_go_their_own_ways():
    game, other = start(), play(start(), 3)
    twin = game.copy()
    twin.catch_up(other.entries(len(twin)))
    assert twin.screen(WATCHER) == other.screen(WATCHER)
    assert (len(game), game.screen(WATCHER)) == (1, start().screen(WATCHER))


def test_real_dice_and_cards_are_asked_for_one_at_a_time():
    answers = []
    for _ in range(6):
        with pytest.raises(ChanceNeeded) as asked:
            Game.start(PLUGIN, "real", DESIGN, 2, answers=answers)
        answers.append(asked.value.field.choices()[0].token)
    game = play(Game.start(PLUGIN, "real", DESIGN, 2, answers=answers), 1)
    action = game.bot_action(1)
    with pytest.raises(ChanceNeeded, match="What did the die show"):
        game.submit(1, action)
    with pytest.raises(Refused, match="from 1 to 6"):
        game.submit(1, action, answers=["7"])
    game.submit(1, action, answers=["4"])
    assert game.view(TABLE).get("score.1") == 4
    assert game.verify() is None


def test_verify_names_the_first_entry_that_a_rule_fix_would_change():
    class Fixed(HighCard):
        def score(self, table):
            table.finish("played_out", [])

    game = play(start())
    assert game.verify() is None
    game_now = reopened(game, start(Fixed())._plugin)
    assert game_now.result == game.result
    assert game_now.verify().startswith("Entry 4 did ['measure'")


def test_an_unplayable_version_names_every_wrong_cell_and_parameter():
    cards = [*CARDS, {"key": "x", "name": "Ace", "cells": {"power": "lots"}}]
    with pytest.raises(Unplayable) as error:
        Game.start(PLUGIN, "digital", Design({"rounds": "9"}, {"cards": cards}), 2)
    assert error.value.problems == (
        "Parameter rounds is “9”. Enter a number from 1 to 3.",
        "Power of “Ace” in Cards is “lots”. Enter a number, in plain digits.",
    )
