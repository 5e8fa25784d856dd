from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from games.engine import WATCHER, Game, Simulation, Unplayable, installed
from games.engine.conformance import (
    Nonconforming,
    Secrets,
    check_hash_seeds,
    check_playthrough,
    check_referee,
    play_out,
)
from games.engine.contract.view import state_behind
from games.sheet import OWN_SHEET
from games.sheet.checker.materials import Materials
from games.sheet.machine.machine import Machine
from games.sheet.machine.setting_up import lay_out
from games.sheet.programs import program_for
from games.sheet.table.coding import Coder
from games.sheet.table.live import Live
from tests.games.sheet.examples import NAMES
from tests.games.sheet.table.played import cards, design_for, example_design, plugin_for

SHORTER = {
    "deck-builder": {"max_rounds": "3"},
    "no-thanks": {"removed": "25"},
    "pig": {"target": "20"},
    "red-handed": {"max_rounds": "4"},
    "the-hunt": {"max_phases": "1"},
}
# Its rules tell the morning after whether the victim has a closed room to hide in.
SECRETS = {"red-handed": Secrets(reveals=["sleep", "prowl"])}
QUICK = ["courtiers"]
EXAMPLES = [n if n in QUICK else pytest.param(n, marks=pytest.mark.slow) for n in NAMES]


def short(name):
    design = example_design(name, **SHORTER.get(name, {}))
    plugin = plugin_for(design)
    players = min(plugin.players, key=lambda count: abs(count - 3))
    return replace(plugin, bots={"random": plugin.bots["random"]}), design, players


def digital(plugin):
    return replace(
        plugin, bots={"random": plugin.bots["random"]}, modes={"digital": plugin.modes["digital"]}
    )


def test_it_is_installed():
    assert installed().plugins["own-sheet"] is OWN_SHEET


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_conforms_and_keeps_its_secrets_in_every_mode(name):
    plugin, design, players = short(name)
    check_referee(plugin, design, SECRETS.get(name), players=[players])


BIDDING = """
    players 3 to 5
    secret teams Loyal, Spies
    each player has
      counter gold, secret
    play 3 rounds
      {manner}
        all at once
          ask for a bid from 0 to 9
          add bid to gold
    finish, nobody wins
"""


@pytest.mark.slow
def test_secret_answers_do_not_leak_and_the_check_tells_when_they_do():
    design = design_for(BIDDING.format(manner="secretly"))
    secrets = Secrets(choices=["answer"], role_values=["team"])
    check_referee(plugin_for(design), design, secrets, players=[3])
    design = design_for(BIDDING.format(manner="if yes"))
    with pytest.raises(Nonconforming, match="can tell from the log"):
        check_referee(plugin_for(design), design, secrets, players=[3])


def test_the_leak_check_catches_a_sheet_that_announces_a_hand():
    text = """
        players 2
        pile deck from Cards
        each player has
          hand
        shuffle deck
        deal 2 from deck to hand
        take turns until turn = 8
          say "{sum(hand, Power)}"
          choose
            "Pass"
        finish, nobody wins
    """
    design = design_for(text, Cards=cards(*((f"C{n}", 1, {"Power": str(n)}) for n in range(9))))
    with pytest.raises(Nonconforming, match="can tell from the log"):
        check_referee(digital(plugin_for(design)), design)


@pytest.mark.slow
def test_a_seed_gives_one_game_in_every_process():
    plugin, design, _ = short("courtiers")
    check_hash_seeds(plugin, design)


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_reads_as_it_did(name):
    plugin, design, players = short(name)
    at_random = replace(plugin, bots={"default": plugin.bots["random"]})
    path = Path(__file__).with_name("playthroughs") / f"{name}.txt"
    check_playthrough(path, at_random, design, "digital", players, seed="2")


class Follower(Machine):
    """A flat machine whose chance is what a live table's was."""

    def __init__(self, layout, coder, chance):
        dice = SimpleNamespace(random=lambda: (coder.read(chance.pop(0)) - 0.5) / 6)
        super().__init__(layout, dice)
        self.coder, self.chance = coder, chance

    def put_top(self, source, place):
        card = self.coder.read(self.chance.pop(0))
        assert card in self.state[source]
        assert self.layout.held[source].holding.is_face_down or card is self.state[source][-1]
        self.put(card, place)
        return card

    def mix(self, place):
        assert self.layout.held[place].holding.is_face_down

    def pick_among(self, question, answers):
        return self.coder.read(self.chance.pop(0))


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_flat_machine_plays_the_same_game_from_the_same_answers_and_chance(name, monkeypatch):
    plugin, design, players = short(name)
    chance, answers = [], []
    for primitive in ("put_top", "throw", "pick_among"):
        monkeypatch.setattr(Live, primitive, _noting(getattr(Live, primitive), chance))
    answer = Live.answer

    def noted_answer(machine, choice, values):
        answers.append((machine.choices.index(choice), machine.kit.coder.coded(tuple(values))))
        answer(machine, choice, values)

    monkeypatch.setattr(Live, "answer", noted_answer)
    game = play_out(plugin, design, "digital", players, "same").game

    layout = lay_out(program_for(design.sheet["text"], Materials.of(design)), players)
    flat = Follower(layout, Coder(layout), chance)
    flat.start(layout.program.flow)
    for index, coded in answers:
        values = flat.coder.read(coded)
        assert flat.choices[index].first_illegal(values) is None
        flat.answer(flat.choices[index], values)

    result, live = game.result, game.referee.paused(game.view(WATCHER))
    assert (flat.outcome.ending, chance) == (result.ending, [])
    assert [winner.index for winner in flat.outcome.winners] == result.winners
    assert flat.observations == state_behind(game.view(WATCHER)).measures
    for index, (holding, _) in layout.held.items():
        mine, theirs = flat.coder.coded(flat.state[index]), live.kit.coder.coded(live.state[index])
        if holding.is_face_down:
            mine, theirs = sorted(mine, key=str), sorted(theirs, key=str)
        assert mine == theirs, holding.name


def _noting(primitive, chance):
    def noted(machine, *arguments):
        value = primitive(machine, *arguments)
        chance.append(machine.kit.coder.coded(value))
        return value

    return noted


def test_a_simulation_obeys_a_changed_parameter():
    design = example_design("deck-builder")
    summary = Simulation(OWN_SHEET, design, 3, 1, overrides={"max_rounds": "2", "effort": "1"}).run(
        10
    )
    assert summary.measures["rounds"] == 2
    assert summary.measures["uses_of_buy"] > 0


def test_no_bot_plays_a_sheet_that_needs_people():
    design = design_for('players 2\nneeds people\ntake turns\n  choose\n    "Go"')
    with pytest.raises(Unplayable, match="needs people"):
        Simulation(OWN_SHEET, design, 2, 1)
    game = Game.start(OWN_SHEET, "digital", design, 2)
    assert game.offers(0)
    assert game.bot_move({0: "default", 1: "random"}) is None
