"""What the examples' tables show, and to whom."""

import pytest
from msgspec.structs import replace

from games.engine import TABLE, WATCHER, Design, Game, Replay
from games.sheet import OWN_SHEET, sheet_data
from tests.games.sheet.looks.sheets import rows, sheet


def start(text, design=None, players=2):
    design = design or Design()
    design = replace(design, sheet=sheet_data(text, design))
    return Game.start(OWN_SHEET, "digital", design, players, seed="looks")


def shown(boxes):
    return {box.label: box.value if box.value is not None else len(box.cards) for box in boxes}


def question(game):
    offer = game.offers(game.awaited[0])[0]
    return offer, next(iter(offer.fields.values()))


def test_secrets_and_scores_not_yet_worked_out_take_no_room():
    screen = start(*sheet("no-thanks"), players=3).screen(1)
    assert [shown(seat.slots) for seat in screen.seats] == [{}, {"Chips": "11"}, {}]
    assert shown(screen.slots) == {"Deck": 23, "Box": 9, "Pot": "0", "Offer": 1}


HOLDINGS = """\
players 2
pile deck from Cards
note best
note hidden = 7, secret
each player has
  hand
  row field
  flag safe
each card has
  counter damage
  flag tapped
  note mark, secret
draw 1 from deck to field as one
draw 1 from deck to hand as two
set best to two
set safe to yes
for each c in list(one, two)
  set c's damage to 2
  set c's tapped to yes
  set c's mark to "X"
ask for a number from 1 to 2
"""


@pytest.mark.parametrize("viewer", [1, TABLE])
def test_values_show_only_to_those_who_see_the_card_and_the_value(viewer):
    game = start(HOLDINGS, Design({}, {"Cards": rows("Elf", "Orc")}))

    def badges(viewer):
        slots = game.screen(viewer).seats[0].slots
        return {box.label: [card.badges for card in box.cards] for box in slots}

    every = ("Damage 2", "Tapped", "Mark: X")
    assert badges(0) == {"Safe": [], "Hand": [every], "Field": [every]}
    assert badges(viewer) == {"Safe": [], "Hand": [()], "Field": [every[:2]]}
    assert shown(game.screen(0).slots) == {"Deck": 0, "Best": "Elf"}
    assert shown(game.screen(viewer).slots) == {"Deck": 0, "Best": "a hidden card"}
    assert game.screen(viewer).seats[1].slots == []


def test_a_hand_is_sorted_by_suit_and_rank():
    hand = start(*sheet("hearts"), players=4).screen(0).seats[0].slots[-1]
    ranks = [*map(str, range(2, 11)), *"JQKA"]
    held = [("♣♦♠♥".index(c.face.glyph), ranks.index(c.face.name[:-1])) for c in hand.cards]
    assert len(held) == 13
    assert held == sorted(held)


@pytest.mark.parametrize(("source", "order"), [("hand", "ABC"), ("first(hand)", "CBA")])
def test_a_hand_keeps_its_order_if_the_rules_read_it(source, order):
    text = "players 2\npile deck from Cards\neach player has\n  hand\n"
    text += f"draw 3 from deck to hand\nask for a card from {source}\n"
    hand = start(text, Design({}, {"Cards": rows(*"ABC")})).screen(0).seats[0].slots[0]
    assert "".join(card.face.name for card in hand.cards) == order


def test_a_column_is_tapped_anywhere_in_it_and_a_disc_lands_at_its_foot():
    game = start(*sheet("connect-four"))
    offer, slot = question(game)
    third = slot.choices()[2]
    spaces = game.screen(0).boards[0].spaces
    assert set(third.spaces) == {space.key for space in spaces[2::7]}
    game.submit(0, offer.action(slot=third.token))
    spaces = game.screen(1).boards[0].spaces
    discs = {n: (t.shape, t.colour) for n, space in enumerate(spaces) for t in space.tokens}
    assert discs == {5 * 7 + 2: ("disc", 0)}


def test_every_kind_of_pawn_stands_on_its_own_board():
    game = start(*sheet("town"))
    ring, garden = game.screen(TABLE).boards
    assert (ring.shape, garden.shape) == ("loop", "grid")
    assert [(token.text, token.colour) for token in ring.spaces[0].tokens] == [
        *(("1W", 0), ("2W", 1), ("1D", 0), ("2D", 1)),
        *(("RB", "red"), ("BB", "blue"), ("R", "plain")),
    ]
    assert dict(ring.legend) == {
        **{"W": "Walker", "D": "Dog", "R": "Robber"},
        **{"RB": "Red’s banner", "BB": "Blue’s banner"},
    }
    tapped = {key for choice in question(game)[1].choices() for key in choice.spaces}
    assert tapped == {space.key for space in garden.spaces}


@pytest.mark.parametrize(
    ("name", "players", "asked"),
    [
        ("courtiers", 2, "Choose a card to play"),
        ("dice-card", 1, "Kept: choose up to 5"),
        ("connect-four", 2, "Choose a slot"),
    ],
)
def test_a_question_says_what_it_asks(name, players, asked):
    assert question(start(*sheet(name), players=players))[1].label == asked


def test_a_replay_draws_the_board_as_it_was_at_each_step():
    game = start(*sheet("connect-four"))
    offer, slot = question(game)
    game.submit(0, offer.action(slot=slot.choices()[0].token))
    replay = Replay(game.header, game.entries(), OWN_SHEET)
    boards = [replay.screen(step, WATCHER).boards[0] for step in replay.steps]
    assert [sum(len(space.tokens) for space in board.spaces) for board in boards] == [0, 1]
