"""Whatever is typed, a sheet has a mistake, plays, or stops with a fault that names its line."""

import os
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from games.sheet.checker import Materials
from games.sheet.language.tokens import tokens_of, typed_lines
from games.sheet.machine.faults import SheetFault
from games.sheet.machine.setting_up import lay_out
from games.sheet.programs import check_and_lay_out, program_for
from games.sheet.random_play import random_game
from games.sheet.renaming import CannotRename, renamed
from games.sheet.renaming.edits import cell_text
from games.sheet.vocabulary import BUILT_IN_NAMES, FORMS, FUNCTIONS
from tests.games.sheet.examples import NAMES, example

ROUNDS = int(os.environ.get("SHEET_EXAMPLES", 200)) // 10
VALUES = [*BUILT_IN_NAMES, "0", "1", "-1", "0.5", "999999999", '"a"', '""', "list()", "list(1, 2)"]
OPERATORS = ["otherwise", "where", "or", "and", "=", "<", "in", "+", "*", "/", "mod"]
SENTENCES = [form for forms in FORMS.values() for form in forms]


def formula(rng, names, depth=2):
    if not depth or rng.random() < 0.5:
        return rng.choice(rng.choice([names, names, VALUES]))
    parts = [formula(rng, names, depth - 1) for _ in range(3)]
    function = rng.choice(sorted(FUNCTIONS))
    count = min(FUNCTIONS[function].signature.count(",") + 1, 3)
    return rng.choice(
        [
            f"{function}({', '.join(parts[:count])})",
            f"({parts[0]} {rng.choice(OPERATORS)} {parts[1]})",
            f"{parts[0]}'s {rng.choice(names)}",
        ]
    )


def mutated(rng, text, names):
    lines = text.splitlines()
    at = rng.randrange(len(lines))
    line = lines[at]
    indent = line[: len(line) - len(line.lstrip())]
    words = [token for token in tokens_of(line)[1:] if token.kind != "comment"]
    values = [each for each in words if each.text in names or each.kind == "T_NUMBER"] or words
    chance = rng.random()
    if chance < 0.55 and values:
        _, start, end = rng.choice(values).span
        lines[at] = line[:start] + formula(rng, names) + line[end:]
    elif chance < 0.7:
        lines.insert(at, f'{indent}say "{{{formula(rng, names, 3)}}}"')
    elif chance < 0.8:
        lines.insert(at, indent + rng.choice(lines).strip())
    elif chance < 0.93:
        lines[at : at + 1] = [indent + rng.choice(SENTENCES), rng.choice(["", "  "]) + line]
    else:
        del lines[at]
    return "\n".join(lines)


def variant(rng, name):
    text, design = example(name)
    materials = Materials.of(design)
    found = check_and_lay_out(text, materials)
    names = sorted({each.name.text for each in found.mentions if " " not in each.name.text})
    if not found.code_columns or rng.random() < 0.6:
        return mutated(rng, text, names), materials
    list_name, column = rng.choice(sorted(materials.lists)), rng.choice(found.code_columns)
    cards = list(materials.lists[list_name])
    at = rng.randrange(len(cards))
    cell = mutated(rng, cards[at].cells.get(column) or "go again", names)
    cards[at] = replace(cards[at], cells=cards[at].cells | {column: cell})
    return text, Materials(materials.parameters, {**materials.lists, list_name: cards})


def assert_names_its_line(text, materials, line, cell):
    assert 1 <= line <= len(typed_lines(cell_text(materials, cell) if cell else text))


def try_out(rng, text, materials):
    """Whether it was played."""
    found = check_and_lay_out(text, materials)
    for each in (*found.mistakes, *found.warnings):
        assert_names_its_line(text, materials, each.span.line, each.cell)
    try:
        result = renamed(text, materials, rng.choice(found.mentions).meaning, "new name")
    except CannotRename:
        pass
    else:
        assert len(typed_lines(result.text)) == len(typed_lines(text))
    if found.mistakes or found.needs_people:
        return False
    program_for(text, materials, live=True)
    try:
        layout = lay_out(program_for(text, materials), rng.choice(found.players))
        list(islice(random_game(layout, rng), 30))
    except SheetFault as fault:
        assert_names_its_line(text, materials, fault.line, fault.cell)
    return True


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_a_changed_example_never_crashes(name):
    played = 0
    for seed in range(ROUNDS):
        rng = Random(f"{name} {seed}")
        text, materials = variant(rng, name)
        try:
            played += try_out(rng, text, materials)
        except Exception as error:
            error.add_note(f"Seed {seed}:\n{text}")
            raise
    assert played
