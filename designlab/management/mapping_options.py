"""The mapping as the three import commands take it, and their questions as options to give."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django.core.management.base import CommandParser

from designlab.errors import Refusal
from designlab.formats.mapping import MappingQuestion, TableMapping
from designlab.formats.mapping.choices import read_header_rows, read_scale
from designlab.formats.spreadsheets.sheets import quoted
from designlab.management.base import Report, add_encoding_option

ORIENTATIONS = {"down": False, "sideways": True}
OTHER_TABLES = {"skip": False, "read": True}
# For a question that offers no answers.
BY_HAND = {
    "header_rows": "--header-row N",
    "cell_range": "--range A1:F40",
    "transposed": "--orientation down or --orientation sideways",
    "roles": "--role COLUMN=ROLE",
    "scales": "--scale COLUMN=WORST..BEST",
    "play_mark": "--play-mark MARK",
}


def add_mapping_options(
    parser: CommandParser, *, plays: bool = False, scales: bool = False
) -> None:
    add = parser.add_argument_group("how to read a table").add_argument
    add("--header-row", metavar="N", help="a row's number, 1-2 for two, or none")
    add("--range", metavar="A3:F40", help="the cells to read; A3:F goes to the last row")
    add("--orientation", choices=ORIENTATIONS, help="sideways has its headers at the left")
    add("--other-tables", choices=OTHER_TABLES, help="those beside or under it that are unlike it")
    add("--role", action="append", metavar="COLUMN=ROLE", help="by its header, letter or number")
    if plays:
        add("--play-mark", metavar="MARK", help="what marks one play, where a row is a player")
    if scales:
        add("--scale", action="append", metavar="COLUMN=WORST..BEST", help="5..1 if 1 is the best")
    add("--guess", action="store_true", help="ignore what was last chosen for these headers")
    add_encoding_option(parser)


def given_mapping(options: dict[str, Any]) -> TableMapping:
    rows = options["header_row"]
    return TableMapping(
        header_rows=None if rows is None else read_header_rows(str(rows)),
        cell_range=options["range"] or None,
        transposed=ORIENTATIONS.get(options["orientation"]),
        roles=dict(_pairs(options, "role", "Qty=quantity")),
        scales={name: read_scale(ends) for name, ends in _pairs(options, "scale", "Fun=1..7")},
        play_mark=options.get("play_mark"),
        other_tables=OTHER_TABLES.get(options["other_tables"]),
    )


def _pairs(options: dict[str, Any], name: str, example: str) -> Iterator[tuple[str, str]]:
    for text in options.get(name) or ():
        column, _, value = text.rpartition("=")
        if not (column and value):
            raise Refusal(f"Write --{name} as in {example}, not {quoted(text)}.")
        yield column, value


def as_options(mapping: TableMapping) -> str:
    """As they would be typed."""

    def word_for(value: bool | None, words: dict[str, bool]) -> str | None:
        return next((word for word, meaning in words.items() if meaning is value), None)

    rows = mapping.header_rows
    options = [
        ("--header-row", None if rows is None else ",".join(map(str, rows)) or "none"),
        ("--range", mapping.cell_range),
        ("--orientation", word_for(mapping.transposed, ORIENTATIONS)),
        ("--other-tables", word_for(mapping.other_tables, OTHER_TABLES)),
        *(("--role", f"{column}={role}") for column, role in mapping.roles.items()),
        *(("--scale", f"{column}={ends}") for column, ends in mapping.scales.items()),
        ("--play-mark", mapping.play_mark),
    ]
    return shlex.join(word for name, value in options if value for word in (name, value))


def with_questions(
    report: Report, questions: Sequence[MappingQuestion], own_options: Mapping[str, str] = {}
) -> Report:
    """What was read by the likeliest answers, which fails once it is shown."""
    if not questions:
        return report
    data = [
        {
            "text": question.text,
            "answers": [
                {"label": answer.label, "options": as_options(answer.choice)}
                for answer in question.answers
            ],
        }
        for question in questions
    ]
    return Report(report.text, report.data | {"questions": data}, asking(questions, own_options))


def asking(questions: Sequence[MappingQuestion], own_options: Mapping[str, str] = {}) -> str:
    lines = []
    for question in questions:
        answers = [f"{as_options(one.choice)} ({one.label})" for one in question.answers]
        how = own_options.get(question.about) or " or ".join(answers) or BY_HAND[question.about]
        lines.append(f"{question.text} Answer with {how}.")
    return " ".join(lines)
