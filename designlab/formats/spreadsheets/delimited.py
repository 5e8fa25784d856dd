"""CSV, TSV and pasted cells.

The `csv` module is not used for reading because it drops the quotation marks of a cell such as
`"Serfs up!" they cry`, and lets one unclosed mark swallow the rest of the file.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.spreadsheets.sheets import (
    TOO_MANY_COLUMNS,
    Allowance,
    Row,
    Worksheet,
    rows_named,
)

DELIMITERS = "\t;,|"
EXCEL_HINT = re.compile(r'"?sep=([^\w\n"])"?[\t;,]*\n', re.IGNORECASE)
# Exports put an apostrophe before text that a spreadsheet would run as a formula.
GUARDED_FORMULA = re.compile(r"'++[=+\-@]")
# Other programs write ="007" to keep a spreadsheet from making it a number.
TEXT_FORMULA = re.compile(r'="([\d./-]+)"')
# The widest that a spreadsheet can be, empty columns included.
MOST_FIELDS = max(16_384, limits.CARD_COLUMNS)


class Field(NamedTuple):
    raw: str
    # What stands between the quotation marks, if the whole field is in them.
    inside: str | None


EMPTY = Field("", None)


def read_delimited(text: str) -> Worksheet:
    if hint := EXCEL_HINT.match(text):
        delimiter, text = hint[1], text[hint.end() :]
    else:
        text = _tabs_for_alignment(text)
        delimiter = _guess_delimiter(text)
    always_unquote = delimiter != "\t" or _tabs_use_quoting(text)
    guarded, unclosed = [], []

    def cell(number: int, field: Field) -> str:
        value = field.raw
        if field.inside is not None and (always_unquote or re.search('[\t\n"]', field.inside)):
            value = field.inside.replace('""', '"')
        elif value.lstrip().startswith('"') and value.count('"') % 2:
            unclosed.append(number)
        if kept_as_text := TEXT_FORMULA.fullmatch(value):
            return kept_as_text[1]
        if GUARDED_FORMULA.match(value):
            guarded.append(number)
            return value[1:]
        return value

    rows = Allowance().tidied(
        Row(number, tuple(field.raw and cell(number, field) for field in fields))
        for number, fields in enumerate(_records(text, delimiter), 1)
    )
    notices = []
    if unclosed:
        where = rows_named(sorted(set(unclosed)))
        notices.append(f"A quotation mark is never closed in {where}. Check the cells after it.")
    if guarded:
        where = rows_named(sorted(set(guarded)))
        notices.append(f"The apostrophe that marks a cell as text was taken off in {where}.")
    return Worksheet("", rows, notices=tuple(notices))


def _tabs_for_alignment(text: str) -> str:
    """Columns lined up with spaces, as copied from a PDF or a terminal."""
    lines = text.strip().split("\n")
    if len(lines) < 2 or any(delimiter in lines[0] for delimiter in DELIMITERS):
        return text
    rows = [re.split(" {2,}", line.strip()) for line in lines]
    is_aligned = len(rows[0]) > 1 and all(len(row) == len(rows[0]) for row in rows)
    return "\n".join("\t".join(row) for row in rows) if is_aligned else text


def _records(text: str, delimiter: str) -> Iterator[list[Field]]:
    mark = re.escape(delimiter)
    pattern = re.compile(rf'( *+"((?:[^"]++|"")*+)" *+|[^{mark}\n]*+)({mark}|\n|\Z)')
    fields = []
    for match in pattern.finditer(text):
        fields.append(Field(match[1], match[2]) if match[1] else EMPTY)
        if len(fields) > MOST_FIELDS:
            raise Refusal(TOO_MANY_COLUMNS)
        if match[3] != delimiter:
            yield fields
            fields = []


def _sample(text: str, delimiter: str) -> list[list[Field]]:
    records = _records(text[:200_000], delimiter)
    return list(islice((r for r in records if any(field.raw.strip() for field in r)), 200))


def _guess_delimiter(text: str) -> str:
    scores = {delimiter: _score(_sample(text, delimiter), delimiter) for delimiter in DELIMITERS}
    best = max(DELIMITERS, key=scores.__getitem__)
    if scores[best] > 0:
        return best
    # One column. A spreadsheet would have quoted its commas; a person typing names would not.
    return "\t" if "," in re.sub(r'"[^"]*"', "", text) else ","


def _score(records: list[list[Field]], delimiter: str) -> float:
    """How much like a table the text is when split here; 0 if it is not one."""
    split = [record for record in records if len(record) > 1]
    if not split:
        return 0
    width, alike = Counter(len(record) for record in split).most_common(1)[0]
    as_in_prose = all(field.raw.startswith(" ") for record in split for field in record[1:])
    if len(records[0]) == 1 and as_in_prose and (width == 2 or len(split) < len(records) / 2):
        return 0
    if delimiter != "\t" and len(records[0]) == 1 and len(split) < len(records) / 4:
        return 0
    torn = sum(any(f.inside is None and f.raw.count('"') % 2 for f in r) for r in split)
    score = (len(split) + alike - torn) / len(records)
    # Sentences hold commas and semicolons but hardly ever tabs.
    return score * (2 if delimiter == "\t" else 0.9 if as_in_prose else 1)


def _tabs_use_quoting(text: str) -> bool:
    """Between tabs, "Serfs up!" is usually flavour text, and its marks belong to it."""
    records = [record for record in _sample(text, "\t") if len(record) > 1]
    if records and any(field.inside is not None for field in records[0]):
        return True
    marked = [field for record in records for field in record if '"' in field.raw]
    if any((field.inside or "").isdecimal() for field in marked):
        return True
    return all(
        field.inside is not None and re.search('[,;\t\n"]', field.inside) for field in marked
    )
