"""A version's sheet as TOML, with each part's plain words above it as a comment."""

import re
from typing import Any

import tomli_w

from designlab.designs.referee.sheet_editing import check_sheet
from designlab.library.format.entries import TomlSection
from games.engine import Unplayable
from games.sheet.data.parts import PARTS, Item, Play, Sheet, read_sheet, sheet_data
from games.sheet.data.wording import every_sentence, title_of

_NOT_IN_COMMENTS = re.compile(r"[\x00-\x1f\x7f]")


def write_sheet_file(sheet: Sheet) -> bytes:
    data = sheet_data(sheet)
    blocks = [f"format = {sheet.format}\n"]
    blocks.append(_comment(sheet.play, sheet) + _table("[play]", data["play"]))
    for part in PARTS:
        for item, values in zip(getattr(sheet, part), data[part], strict=True):
            steps = values.pop("steps", [])
            tables = [_table(f"[[{part}.steps]]", step) for step in steps]
            blocks.append(
                "\n".join([_comment(item, sheet) + _table(f"[[{part}]]", values), *tables])
            )
    return "\n".join(blocks).encode()


def read_sheet_file(version: TomlSection) -> Sheet | None:
    if "sheet" not in version.values:
        return None
    entry = TomlSection.of_file(version.file("sheet")[0], version.files)
    try:
        sheet = read_sheet(entry.values)
    except Unplayable as error:
        raise entry.refusal(str(error)) from error
    with entry.blamed():
        check_sheet(sheet)
    return sheet


def _comment(item: Item | Play, sheet: Sheet) -> str:
    title = title_of(item)
    lines = [title[0].upper() + title[1:], *every_sentence(item, sheet)]
    return "".join(f"# {_NOT_IN_COMMENTS.sub(' ', line)}\n" for line in lines)


def _table(heading: str, values: dict[str, Any]) -> str:
    return "".join([f"{heading}\n", *(f"{key} = {_inline(v)}\n" for key, v in values.items())])


def _inline(value: Any) -> str:
    """tomli-w would give every amount a heading of its own."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {_inline(v)}" for key, v in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
