"""Games that use the language in ways that the examples do not."""

from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from games.engine.conformance import check_referee
from games.sheet.checker import Materials
from games.sheet.machine.setting_up import lay_out
from games.sheet.programs import program_for
from games.sheet.random_play import random_game
from games.sheet.search.matches import Seat, searched_game
from games.sheet.starters.folders import read_folder
from tests.games.sheet.table.played import Played, cards, design_for, plugin_for
from tests.games.sheet.whole_games import complaints

FOLDER = Path(__file__).with_name("other_games")
NAMES = sorted(path.parent.name for path in FOLDER.glob("*/sheet.txt"))


def read(name):
    text, parameters, lists = read_folder(FOLDER / name)
    design = design_for(text, dict(parameters), **{k: list(cards) for k, cards in lists.items()})
    return text, design


def layout_of(name, is_live=False):
    text, design = read(name)
    program = program_for(text, Materials.of(design), is_live)
    return lay_out(program, program.players[0])


def finished(game):
    try:
        while True:
            next(game)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize("name", NAMES)
def test_it_has_no_mistake_or_warning(name):
    text, design = read(name)
    assert complaints(text, Materials.of(design)) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_it_conforms_and_keeps_its_secrets(name):
    _, design = read(name)
    plugin = plugin_for(design)
    plugin = replace(plugin, bots={"random": plugin.bots["random"]})
    check_referee(plugin, design, players=[plugin.players[0]])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "odds"), [("noughts-and-crosses", 737 / 1260), ("higher-or-lower", 1 / 8)]
)
def test_random_play_gives_the_first_seat_its_exact_odds(name, odds):
    layout, rng = layout_of(name), Random(1)
    wins = sum(0 in finished(random_game(layout, rng)).winners for _ in range(5_000))
    assert wins / 5_000 == pytest.approx(odds, abs=0.025)


@pytest.mark.slow
def test_search_beats_random_play_at_liars_dice():
    layout, rng = layout_of("liars-dice", is_live=True), Random(1)
    games = [finished(searched_game(layout, [Seat(30), Seat(0)], rng)) for _ in range(20)]
    assert sum(0 in game.winners for game in games) >= 15


def test_a_card_played_face_up_is_named_to_all_though_another_moves_first():
    table = Played(
        """
        pile deck from Standard
        pile heap, face up
        each player has
          hand
        draw 1 from deck to heap
        draw 2 from deck to hand
        choose
          "Play"
            ask for a card from hand
            move heap to deck
            move card to heap
        choose
          "Play"
            ask for a card from hand
            move heap to deck
            move card to deck
        """
    )
    table.tap("Play", "King of Spades")
    table.tap("Play", "Queen of Spades")
    plays = [line for line in table.log(1) if "plays" in line]
    assert plays == ["Ann plays the King of Spades.", "Ann plays a card."]


def test_a_column_that_only_an_unused_list_has_is_none_at_a_table_too():
    text = 'row market from Goods\nsay "Toll: {first(market)\'s Toll}"'
    design = design_for(text, Goods=cards(("Salt", 1)), Roads=cards(("Lane", 1, {"Toll": "2"})))
    assert "Toll: none" in Played(design).log()
