import pytest

from games.engine import TABLE, WATCHER, Game, MoveCard, with_names
from tests.games.engine.high_card import HighCard, play, start

SEEN = "had seen a card that is now hidden again."


def said_by_undo(game, viewer=TABLE):
    lines = [line for line in game.log(viewer) if line.entry == len(game) - 1]
    return [with_names(line.text, ["Ana", "Ben"]) for line in lines]


class Peeking(HighCard):
    def __init__(self, is_announced):
        self.is_announced = is_announced

    def apply(self, table, seat, action):
        table.show(table.cards("hand.1")[0], to=seat)
        if self.is_announced:
            table.say("A hand is looked at.")


def test_it_says_what_was_undone_and_that_cards_were_seen_but_not_which():
    game = play(start(), 2)
    outcome = with_names(game.log(TABLE)[-1].text, ["Ana", "Ben"])
    game.undo(1)
    expected = [f"Ben takes back the last move: “{outcome}”", f"Everyone {SEEN}"]
    assert said_by_undo(game) == said_by_undo(game, 0) == expected


def test_a_private_move_is_quoted_only_to_its_player():
    game = play(start(), 1)
    played = game.log(0)[-1].text
    game.undo(0)
    assert said_by_undo(game, 1) == said_by_undo(game) == ["Ana takes back the last move."]
    assert said_by_undo(game, 0)[1:] == [f"Taken back: “{played}”"]


def test_it_names_who_saw_a_drawn_card():
    game = start()
    game.edit(0, MoveCard("deck", "hand.1"))
    game.undo(0)
    assert said_by_undo(game)[1:] == [f"Ben {SEEN}"]


@pytest.mark.parametrize(("is_announced", "told"), [(True, [f"Someone {SEEN}"]), (False, [])])
def test_it_does_not_give_away_who_peeked(is_announced, told):
    game = play(start(Peeking(is_announced)), 1)
    game.undo(0)
    assert said_by_undo(game, 1)[1:] == told
    assert said_by_undo(game, WATCHER)[-1].endswith(SEEN)


def test_a_bots_moves_go_with_the_persons_even_once_its_seat_is_taken_back():
    game = play(start(), 1)
    game.submit(1, game.bot_action(1), by_bot=True)
    assert game.bot_moves == {1: 1}
    assert game.undo(0)["input"] == {"from": 1}
    assert said_by_undo(game)[0] == "Ana takes back the last move and the bots’ moves since."
    assert Game(game.header, game.entries(), None).bot_moves == {}
