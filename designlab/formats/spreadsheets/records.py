"""Lists of records in JSON or YAML, as tables. Values stay as written: 007, 3.10, no."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import yaml

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.spreadsheets.sheets import (
    TOO_MANY_COLUMNS,
    Allowance,
    Row,
    Worksheet,
    some_of,
)
from designlab.formats.text import clean_text

JSON_START = re.compile(r'\s*(\{\s*["}]|\[\s*[\[{"\]])')
# A key with its value, and under it either another of the same record, or one that is indented.
YAML_RECORD = re.compile(
    r"""^( *)-\s+["']?\w[\w ]*["']?: .*\n\1 +["']?\w[\w ]*["']?:\s"""
    r"""|^( *)[^\s:#][^:\n]*: *(&\S+ *)?\n\2 +(- )?["']?\w[\w ]*["']?:\s"""
    r"""|^ *- +\{\w+: |^---\n\w+: """,
    re.MULTILINE,
)
NOT_SPACE = re.compile(r"\S")
NAME_KEY = re.compile(r"^[ -]*(name|title): ", re.MULTILINE)
PROGRAMMERS_KEY = re.compile(r"^ +[a-z]+_[a-z_]+: ", re.MULTILINE)
NO_RECORDS = "This {} holds no list of records, such as cards with a name and a quantity each."
DEEPEST = 20
# Keys under which a deck lists its cards, and a play its players.
CARDS_KEYS = ("cards", "tiles", "components")
PLAYERS_KEYS = ("players", "scores", "results", "participants")


class Pairs(list[tuple[str, Any]]):
    """A mapping that keeps repeated keys, where a dictionary would lose all but the last."""


class _AsWritten(yaml.BaseLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        return Pairs((str(key), value) for key, value in self.construct_pairs(node, deep))


def read_records(text: str) -> list[Worksheet] | None:
    """None for text that is neither JSON nor YAML."""
    try:
        if JSON_START.match(text):
            return _read_json(text)
        return _read_yaml(text) if YAML_RECORD.search(text[:5_000]) else None
    except RecursionError:
        raise Refusal("This file is nested too deeply to be a list of records.") from None


def _read_json(text: str) -> list[Worksheet]:
    # Each takes far more memory once it is parsed than in the file.
    if text.count("{") + text.count("[") > limits.DOCUMENT_TAGS:
        raise Refusal(f"JSON can have at most {limits.DOCUMENT_TAGS:,} objects and lists.")
    decoder = json.JSONDecoder(
        object_pairs_hook=Pairs, parse_float=str, parse_int=str, parse_constant=str
    )
    # JSON Lines has one record after another.
    trees, end = [], 0
    try:
        while start := NOT_SPACE.search(text, end):
            tree, end = decoder.raw_decode(text, start.start())
            trees.append(tree)
    except json.JSONDecodeError as error:
        raise Refusal(f"This JSON has a mistake in line {error.lineno}: {error.msg}.") from None
    if sheets := _sheets(trees if len(trees) > 1 else trees[0]):
        return sheets
    raise Refusal(NO_RECORDS.format("JSON"))


def _read_yaml(text: str) -> list[Worksheet] | None:
    """Pasted notes, such as "Fog: hide a card" under a heading, are often valid YAML too."""
    is_surely_yaml = bool(NAME_KEY.search(text))
    if len(text) > limits.YAML_CHARACTERS:
        raise Refusal(f"YAML can have at most {limits.YAML_CHARACTERS:,} characters.")
    try:
        documents = list(filter(None, yaml.load_all(text, _AsWritten)))
    except yaml.YAMLError as error:
        if not (is_surely_yaml or PROGRAMMERS_KEY.search(text)):
            return None
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", "")
        where = f" in line {mark.line + 1}" if mark else ""
        raise Refusal(
            f"This YAML has a mistake{where}: {problem or 'a stray character'}."
        ) from None
    sheets = _sheets(documents[0] if len(documents) == 1 else documents, only_records=True)
    if is_surely_yaml and not sheets:
        raise Refusal(NO_RECORDS.format("YAML"))
    return sheets or None


def _sheets(tree: Any, *, only_records: bool = False) -> list[Worksheet]:
    allowance = Allowance()
    left_out: list[str] = []
    tables = [
        (name, _rows(_unnested(records, allowance), allowance))
        for name, records in _lists(tree, (), left_out, allowance, only_records)
    ]
    notices = (f"What is in no list was left out: {some_of(left_out)}.",) if left_out else ()
    names = Counter[str]()
    sheets: list[Worksheet] = []
    for name, rows in tables:
        names[name] += 1
        title = name + f" {names[name]}" * (names[name] > 1) if len(tables) > 1 else ""
        sheets.append(Worksheet(title, rows, notices=() if sheets else notices))
    return sheets


def _lists(
    node: Any, path: tuple[str, ...], left_out: list[str], allowance: Allowance, only_records: bool
) -> Iterator[tuple[str, list[Any]]]:
    """Each list of records in the tree, named by the keys that lead to it."""
    allowance.spend(50)
    if records := _records(node, is_top=not path, only_records=only_records):
        yield " ".join(path) or "Cards", records
    elif isinstance(node, Pairs) and len(path) < DEEPEST:
        for key, value in node:
            yield from _lists(value, (*path, key), left_out, allowance, only_records)
    elif path and node:
        left_out.append(f"“{' '.join(path)}”")


def _records(node: Any, *, is_top: bool, only_records: bool) -> list[Any] | None:
    if not isinstance(node, list):
        return None
    if isinstance(node, Pairs):
        is_counted = all(isinstance(value, str) and value.isdecimal() for _, value in node)
        if is_top and is_counted and not only_records:
            return [Pairs([("name", name), ("quantity", count)]) for name, count in node]
        return _named(node) if _are_alike([value for _, value in node]) else None
    if all(isinstance(item, Pairs) for item in node):
        # As in "- Fog:", with its fields indented below.
        wrapped = Pairs(item[0] for item in node if len(item) == 1)
        if len(wrapped) == len(node) and _are_alike([value for _, value in wrapped]):
            return _named(wrapped)
        are_full = any(len(item) > 1 or (item and _lists_members(*item[0])) for item in node)
        return node if are_full or _are_alike(node) else None
    if only_records or any(isinstance(item, Pairs) for item in node):
        return None
    if all(isinstance(item, list) for item in node):
        return node
    return [Pairs([("name", item)]) for item in node] if is_top else None


def _are_alike(values: list[Any]) -> bool:
    """Whether these are records, which share some field, and no groups of other things."""
    if not all(isinstance(value, Pairs) for value in values):
        return False
    plain = Counter(k for value in values for k, inner in value if not isinstance(inner, list))
    if len(values) == 1:
        return len(plain) > 0 and all(key.islower() for key in plain)
    return max(plain.values(), default=0) > max(1, len(values) / 3)


def _named(records: Pairs) -> list[Pairs]:
    has_names = all(any(k.casefold() in ("name", "title") for k, _ in one) for _, one in records)
    return [Pairs([("id" if has_names else "name", key), *fields]) for key, fields in records]


def _unnested(records: list[Any], allowance: Allowance) -> list[Any]:
    """Decks give a record for each of their cards, and plays one for each of their players."""
    if not isinstance(records[0], Pairs):
        return records
    key = next((key for key, value in records[0] if _lists_members(key, value)), None)
    if not key:
        return records
    members = []
    for number, record in enumerate(records, 1):
        inner = dict(record).get(key) or [Pairs()] * (key.casefold() in PLAYERS_KEYS)
        if not (isinstance(inner, list) and all(isinstance(one, Pairs) for one in inner)):
            return records
        shared = [(name, value) for name, value in record if name != key]
        if key.casefold() in CARDS_KEYS:
            shared = [(f"group {name}", value) for name, value in shared]
        else:
            shared = [("play", str(number)), *shared]
        allowance.spend(len(inner) * (len(shared) + 1))
        for one in inner:
            own = dict(one)
            around = [(f"play {name}" if name in own else name, value) for name, value in shared]
            members.append(Pairs([*one, *around]))
    return members or records


def _lists_members(key: str, value: Any) -> bool:
    if key.casefold() not in (*CARDS_KEYS, *PLAYERS_KEYS) or not isinstance(value, list):
        return False
    named = (k.casefold() for one in value[:1] if isinstance(one, Pairs) for k, _ in one)
    return key.casefold() == "cards" or not {"name", "title", "player"}.isdisjoint(named)


def _rows(records: list[Any], allowance: Allowance) -> tuple[Row, ...]:
    """The header stands above record 1, so that rows are numbered as the records are."""
    if not isinstance(records[0], Pairs):
        cells = (tuple(_text(cell, allowance) for cell in row) for row in records)
        return allowance.tidied(Row(number, row) for number, row in enumerate(cells, 1))
    flat = [dict(_fields(record, "", allowance)) for record in records]
    columns = tuple(dict.fromkeys(key for fields in flat for key in fields))
    if len(columns) > limits.CARD_COLUMNS:
        raise Refusal(TOO_MANY_COLUMNS)
    rows = (tuple(fields.get(column, "") for column in columns) for fields in flat)
    return allowance.tidied(Row(n, row) for n, row in enumerate((columns, *rows)))


def _fields(record: Pairs, prefix: str, allowance: Allowance) -> Iterator[tuple[str, str]]:
    # What YAML merges in with "<<" comes first, so that the record's own fields replace it.
    for key, value in sorted(record, key=lambda pair: pair[0] != "<<"):
        allowance.spend(1)
        if key == "<<" and isinstance(value, list):
            for merged in [value] if isinstance(value, Pairs) else reversed(value):
                yield from _fields(merged, prefix, allowance) if isinstance(merged, Pairs) else ()
        elif isinstance(value, Pairs):
            yield from _fields(value, f"{prefix}{key} ", allowance)
        else:
            yield prefix + key, _text(value, allowance)


def _text(value: Any, allowance: Allowance) -> str:
    allowance.spend(5, len(value) if isinstance(value, str) else 0)
    if isinstance(value, Pairs):
        return ", ".join(f"{key}: {_text(inner, allowance)}" for key, inner in value)
    if isinstance(value, list):
        parts = [_text(inner, allowance) for inner in value]
        return ("\n" if any(" " in part for part in parts) else ", ").join(parts)
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value in (None, "null", "~") else clean_text(value).text
