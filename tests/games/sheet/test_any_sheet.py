"""Sheets filled in at random from what the editor offers. Without problems, they must play."""

from dataclasses import replace as replace_in
from random import Random

import pytest
from msgspec.structs import replace

from games.engine.conformance import check_referee
from games.sheet.data import parts
from games.sheet.data.choices import Choices, Materials, known_at
from games.sheet.data.grammar import CLAUSES, gap_of, split
from games.sheet.data.problems import problems_of
from games.sheet.data.refs import BLANK, Comparison
from games.sheet.data.steps import STEPS
from games.sheet.data.wording import every_sentence
from games.sheet.play.plugin import plugin_for
from tests.games.sheet.sheets import LISTS, design, n

MATERIALS = Materials({"rounds": "4"}, LISTS)


def filled(piece, choices, rng):
    for name in {name: 0 for c in CLAUSES[type(piece)] for _, name in split(c) if name}:
        gap = gap_of(piece, name)
        options = [rng.choice(refs) for refs in choices.for_gap(gap.takes).values()]
        options += [n(rng.randint(-1, 4))] * 3 * (gap.takes in ("number", "value"))
        options += [BLANK] * 2 * bool(gap.blank and gap.takes != "text")
        words = {"text": "ABC", "words": [("Up = 2", "Down")], "lines": [("Sun", "Rain")]}
        options = list(gap.picks) or words.get(gap.takes) or options or [BLANK]
        piece = replace(piece, **{name: rng.choice(options)})
    return piece


def conditions(choices, rng, chance):
    return (filled(Comparison(), choices, rng),) * (rng.random() < chance)


def random_sheet(rng):
    play = filled(parts.Play(), Choices(parts.Sheet(), MATERIALS, parts.Play()), rng)
    sheet = parts.Sheet(play=replace(play, fewest_players=2, most_players=4))

    def keep(part, items):
        """Only changes that leave no problem are kept."""
        nonlocal sheet
        changed = replace(sheet, **{part: items})
        if not problems_of(changed, MATERIALS):
            sheet = changed

    for part in (
        "teams",
        "counters",
        "phases",
        "dice",
        "tables",
        "decks",
        "exits",
        "endings",
        "buttons",
    ):
        for number in range(rng.randint(0, 5 if part == "buttons" else 3)):
            item, before = (
                parts.PARTS[part](f"{part}{number}", f"No. {number}"),
                getattr(sheet, part),
            )
            choices = Choices(sheet, MATERIALS, item)
            item = filled(item, choices, rng)
            if hasattr(item, "when"):
                item = replace(item, when=conditions(choices, rng, 0.3))
            keep(part, (*before, item))
            if part == "buttons":
                item = replace(item, runs=rng.choice([item.runs, "turn", "anyone"]))
                for kind in rng.choices([*STEPS.values(), *list(STEPS.values())[:9]], k=8):
                    step = filled(kind(), replace_in(choices, earlier=item.steps), rng)
                    longer = replace(item, steps=(*item.steps, step))
                    known = replace_in(choices, earlier=known_at(longer, len(item.steps), True))
                    step = replace(step, when=conditions(known, rng, 0.3))
                    keep(part, (*before, replace(item, steps=(*item.steps, step))))
                    item = sheet.find(item.key) or item
    return sheet


@pytest.mark.parametrize(
    "seed", [*range(5), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(5, 50))]
)
def test_a_sheet_without_problems_reads_and_plays_in_every_mode(seed, monkeypatch):
    # A designer is free to say a secret aloud, and these sheets do.
    monkeypatch.setattr("games.engine.conformance.checks.check_secrets", lambda *_: None)
    sheet = random_sheet(Random(seed))
    assert "missing" not in str([every_sentence(item, sheet) for item in sheet.items()])
    check_referee(replace(plugin_for(sheet), bots={}), design(sheet), games=2, players=[3])
