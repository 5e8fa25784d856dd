"""Playing a converted sheet as 0.1.0 played the original, with the same luck and the same presses.

`recorded.json.gz` holds designers' sheets, the starters and tests of 0.1.0, and sheets filled in at
random, each with games that 0.1.0's own code played. A shuffled pile gave its cards in the order of
their names, and rolls and answers came from `scatter`.
"""

import gzip
import json
import zlib
from pathlib import Path
from random import Random

from games.engine import Design
from games.sheet.checker import Materials
from games.sheet.first_format.converting import text_of
from games.sheet.first_format.draft import Draft
from games.sheet.first_format.parts import read_sheet
from games.sheet.language.formulas import Name
from games.sheet.machine.answers import OrNone
from games.sheet.machine.machine import Machine
from games.sheet.machine.program import PLAYERS, ROUND
from games.sheet.machine.setting_up import lay_out
from games.sheet.machine.values import Player, Team
from games.sheet.machine.values import text_of as words_of
from games.sheet.programs import program_for

CASES = json.loads(gzip.decompress(Path(__file__).with_name("recorded.json.gz").read_bytes()))
PASSES = {"next_turn": "End the turn", "next_phase": "Next phase", "next_round": "End the round"}


def design_of(case):
    return Design(case["params"], case["lists"])


def scatter(*numbers):
    return zlib.crc32(repr(numbers).encode()) >> 4


class FixedLuck(Machine):
    rolls = seed = 0

    def mix(self, place):
        self.state[place] = tuple(sorted(self.state[place], key=lambda c: c.name, reverse=True))

    def throw(self, die, faces):
        self.rolls += 1
        return faces[scatter(self.rolls, self.seed) % len(faces)]

    def pick_among(self, question, answers):
        return min(answers, key=lambda item: item.name)


class Replayed:
    def __init__(self, case, game):
        design = design_of(case)
        self.draft = Draft(read_sheet(case["sheet"]), design)
        self.text = text_of(self.draft)
        program = program_for(self.text, Materials.of(design), live=True)
        self.machine = FixedLuck(lay_out(program, game["players"]), Random(0))
        self.machine.seed = game["seed"]
        self.machine.start(program.flow)

    def press(self, number, seat, verb):
        """With every question that follows from it."""
        machine, title = self.machine, PASSES.get(verb) or self.draft.titles[verb]
        choice, round_before = machine.choices[0], machine.state[ROUND]
        if is_button := choice.option.label:
            offered = {(each.player.index, label_of(each)): each for each in machine.choices}
            choice = offered[seat, title]
        while True:
            values = []
            for index in range(len(choice.option.questions)):
                values.append(answer(choice, index, values, scatter(number, choice.player.index)))
            # A round that only asks for points takes nought for a blank.
            is_blank = not is_button and scatter(number, choice.player.index) % 4 == 0
            machine.answer(choice, [0] if is_blank else values)
            if not machine.choices or machine.choices[0].option.label:
                return
            if not is_button and machine.state[ROUND] > round_before:
                return
            choice = machine.choices[0]

    @property
    def buttons_on_offer(self):
        keys = {self.draft.titles[b.key]: b.key for b in self.draft.sheet.buttons if b.is_pressed}
        offered = [(choice.player.index, label_of(choice)) for choice in self.machine.choices]
        return sorted(f"{seat} {keys[label]}" for seat, label in offered if label in keys)

    @property
    def table(self):
        """Under the names of 0.1.0, without what is empty or nought."""
        sheet, titles, state = self.draft.sheet, self.draft.titles, self.machine.state
        old = {titles[counter.key]: f"counter.{counter.key}" for counter in sheet.counters}
        old |= {title: f"cards.{key}" for key, title in titles.items() if "." in key}
        old = {Name(title).key: slot for title, slot in old.items()}
        teams = {titles[team.key]: team.key for team in sheet.teams}
        found = {}
        for index, (holding, owner) in self.machine.layout.held.items():
            if holding.key in old and (value := state[index]):
                whose = f".{owner.index}" if isinstance(owner, Player) else ""
                whose = f".{teams[owner.name]}" if isinstance(owner, Team) else whose
                shown = sorted(card.name for card in value) if holding.is_place else value * 1000
                found[old[holding.key] + whose] = shown
        out = [each.index for each in self.machine.layout.everyone if each not in state[PLAYERS]]
        return found | ({"out": out} if out else {})

    @property
    def result(self):
        if not (outcome := self.machine.outcome):
            return None
        seen = {}
        for name, value, seat, per in self.machine.observations:
            seen.setdefault(name, {}).setdefault(seat, []).append(value / per)
        measures = {}
        for name, by_seat in seen.items():
            means = {seat: sum(values) / len(values) for seat, values in by_seat.items()}
            seats = range(len(self.machine.layout.everyone))
            measures[name] = means[None] if None in means else [means.get(s) for s in seats]
        winners = sorted(winner.index for winner in outcome.winners)
        return {"ending": outcome.ending, "winners": winners, "measures": measures}


def label_of(choice):
    return "".join(choice.label())


def answer(choice, index, earlier, luck):
    question, answers = choice.option.questions[index], choice.candidates(index, earlier)
    if question.is_optional and luck % 4 == 0:
        return None
    answers = answers.answers if isinstance(answers, OrNone) else answers
    if question.source is None:
        nearby = sorted(range(-50, 50), key=lambda number: abs(number - luck % 5))
        rest = [None] * (len(choice.option.questions) - index - 1)
        return next(n for n in nearby if choice.first_illegal([*earlier, n, *rest]) != index)
    if not answers:
        return None
    if question.is_range:
        return max(answers[0], min(answers[-1], luck % 5))
    return sorted(answers, key=words_of)[luck % len(answers)]
