"""Small sheets, played on the flat state by naming their answers."""

import csv
from random import Random
from textwrap import dedent

from games.engine import Card
from games.sheet.checker import Materials
from games.sheet.machine.machine import Machine
from games.sheet.machine.setting_up import lay_out
from games.sheet.machine.values import text_of
from games.sheet.programs import program_for

CARDS = """
Name,Quantity,Value,Suit
Ant,1,1,Red
Bee,2,2,Blue
Cat,1,3,red
Dog,1,5,
"""


def cards_in(text):
    rows = list(csv.DictReader(dedent(text).strip().splitlines(keepends=True)))
    return [Card(row["Name"], row.pop("Name"), int(row.pop("Quantity", 1)), row) for row in rows]


def materials_of(parameters=None, **lists):
    lists = {"Cards": CARDS} | lists
    return Materials(parameters or {}, {name: cards_in(text) for name, text in lists.items()})


def worded(parts):
    return "".join(part if type(part) is str else text_of(part) for part in parts)


class Played(Machine):
    """It keeps what `say` says, with players as their seats from 1."""

    def __init__(self, layout, rng):
        super().__init__(layout, rng)
        self.said = []

    def say(self, parts, audience):
        text = worded(parts)
        for player in self.layout.everyone:
            text = text.replace(player.name, f"P{player.index + 1}")
        self.said.append(text)

    def open(self):
        """Each choice as its seat, its label and how many complete answers it has."""
        return [(c.player.index + 1, worded(c.label()), c.size) for c in self.choices]

    def take_option(self, label="", *answers, seat=None):
        choice = next(
            each
            for each in self.choices
            if worded(each.label()) == label and seat in (None, each.player.index + 1)
        )
        values = []
        for index, answer in enumerate(answers):
            candidates = choice.candidates(index, values)
            values.append(next(each for each in candidates if text_of(each) == str(answer)))
        assert choice.first_illegal(values) is None
        self.answer(choice, values)

    def reply(self, *answers, seat=None):
        self.take_option("", *answers, seat=seat)

    @property
    def winners(self):
        return [player.index + 1 for player in self.outcome.winners]


def started(text, players=3, parameters=None, seed=0, **lists):
    """Both forms of the code must say the same up to the first move."""
    games = []
    for live in (True, False):
        program = program_for(dedent(text).strip(), materials_of(parameters, **lists), live)
        games.append(Played(lay_out(program, players), Random(seed)))
        games[-1].start(program.flow)
    assert games[0].said == games[1].said
    return games[1]


def said(text, *arguments, **named):
    return started(text, *arguments, **named).said
