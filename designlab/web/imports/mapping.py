"""The one form for a table's mapping, whether it holds cards, plays or feedback.

The page carries the choices made so far, and the value that each control showed. A control that
comes back different is a new choice. So what nobody has touched is still guessed.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.mapping import MappedTable, ScaleEnds, TableMapping
from designlab.formats.mapping.choices import read_header_rows, read_scale
from designlab.formats.spreadsheets.sheets import column_letter
from designlab.web.imports.cell_grid import CellGrid, lines_of

T = TypeVar("T")

HEADERS_OFFERED = 20
YES_OR_NO = {"yes": True, "no": False}
ROLE, WORST, BEST = "role:", "worst:", "best:"


class PostedMapping(NamedTuple):
    mapping: TableMapping
    # Why the latest change was not made.
    refusal: Refusal | None = None


def posted_mapping(
    data: Mapping[str, object], prefix: str, read: Callable[[TableMapping], MappedTable | None]
) -> PostedMapping | None:
    """None if the page has not shown this table yet."""
    sent = {k.removeprefix(prefix): str(v) for k, v in data.items() if k.startswith(prefix)}
    if "mapping" not in sent:
        return None
    if "reset" in sent:
        return PostedMapping(TableMapping())
    before = _decoded(sent["mapping"], TableMapping, TableMapping())
    shown = _decoded(sent.get("shown", ""), dict[str, str], {})
    changed = {name: sent[name] for name, value in shown.items() if sent.get(name, value) != value}
    try:
        change = _change(changed, sent)
        change = change.then(_decoded(sent.get("answer", ""), TableMapping, TableMapping()))
        return PostedMapping(_fitted(_after(before, change), read))
    except Refusal as refusal:
        try:
            return PostedMapping(_fitted(before, read), refusal)
        except Refusal:
            return PostedMapping(TableMapping(), refusal)


def _decoded(text: str, kind: type[T], otherwise: T) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError:
        return otherwise


def _change(changed: dict[str, str], sent: dict[str, str]) -> TableMapping:
    scaled = {name.partition(":")[2] for name in changed if name.startswith((WORST, BEST))}
    ends = {
        column: [sent.get(end + column, "").strip() for end in (WORST, BEST)] for column in scaled
    }
    return TableMapping(
        header_rows=read_header_rows(changed["header"]) if "header" in changed else None,
        cell_range=changed["range"].strip() if "range" in changed else None,
        transposed=YES_OR_NO.get(changed.get("transposed", "")),
        roles={k.removeprefix(ROLE): role for k, role in changed.items() if k.startswith(ROLE)},
        # One end is typed before the other.
        scales={column: read_scale("..".join(both)) for column, both in ends.items() if all(both)},
        play_mark=changed.get("play_mark"),
        other_tables=YES_OR_NO.get(changed.get("other_tables", "")),
    )


def _after(before: TableMapping, change: TableMapping) -> TableMapping:
    """Turned, or cut another way, a table has its header elsewhere."""
    if change.transposed is not None or change.cell_range is not None:
        before = replace(before, header_rows=None)
    after = before.then(change)
    return replace(after, cell_range=after.cell_range or None)


def _fitted(
    mapping: TableMapping, read: Callable[[TableMapping], MappedTable | None]
) -> TableMapping:
    """Without what it says of columns that another header or encoding has renamed."""
    if mapping == TableMapping() or not (mapped := read(mapping.outline)):
        return TableMapping()
    columns = mapped.shape.table.columns
    fitted = replace(
        mapping,
        roles={column: role for column, role in mapping.roles.items() if column in columns},
        scales={column: ends for column, ends in mapping.scales.items() if column in columns},
    )
    read(fitted)
    return fitted


class ScaleFields(NamedTuple):
    place: int
    column: str
    worst: str
    best: str


class MappingStep:
    """What `imports/_mapping.html` shows."""

    def __init__(
        self,
        mapped: MappedTable,
        posted: PostedMapping,
        prefix: str,
        *,
        is_recalled: bool = False,
        censor: Callable[[str], str] = str,
    ) -> None:
        self.mapped, self.shape, self.prefix = mapped, mapped.shape, prefix
        self.mapping, self.refusal = posted
        self.is_corrected = self.mapping != TableMapping()
        self.is_recalled = is_recalled and self.is_corrected
        self.grid = CellGrid(mapped, censor)

    @property
    def state(self) -> str:
        return _encoded(self.mapping)

    @cached_property
    def values(self) -> dict[str, str]:
        shape, columns = self.shape, self.shape.table.columns
        reads_others = self.mapping.other_tables
        if reads_others is None:
            reads_others = bool(shape.cell_range)
        values = {
            "header": ",".join(map(str, shape.header_rows)) or "none",
            "range": shape.cell_range,
            "transposed": "yes" if shape.transposed else "no",
            "other_tables": "yes" if reads_others else "no",
            "play_mark": self.mapped.play_mark,
        }
        values |= {ROLE + name: role for name, role in zip(columns, self.mapped.roles, strict=True)}
        for scale in self.scales:
            values |= {WORST + scale.column: scale.worst, BEST + scale.column: scale.best}
        return values

    @property
    def shown(self) -> str:
        return _encoded(self.values)

    @property
    def questions(self) -> list[tuple[str, list[tuple[str, str]]]]:
        return [
            (question.text, [(_encoded(one.choice), one.label) for one in question.answers])
            for question in self.mapped.questions
        ]

    @cached_property
    def scales(self) -> list[ScaleFields]:
        def texts(ends: ScaleEnds | None) -> tuple[str, str]:
            return (str(ends.worst), str(ends.best)) if ends else ("", "")

        columns = self.shape.table.columns
        return [ScaleFields(n, columns[n], *texts(ends)) for n, ends in self.mapped.scales.items()]

    @property
    def header_choices(self) -> list[tuple[str, str]]:
        choices = dict(self._headers())
        choices.setdefault(self.values["header"], self._named(self.shape.header_rows))
        choices.pop("none", None)
        return [*choices.items(), ("none", "No header")]

    def _headers(self) -> Iterator[tuple[str, str]]:
        """Single rows first, and then the runs of two and three."""
        rows = lines_of(self.shape, in_range=True)[:HEADERS_OFFERED]
        for row in rows:
            cells = self.grid.texts(row)
            yield (
                str(row.number),
                f"{self._named([row.number])}: {', '.join(filter(None, cells))[:50]}",
            )
        for size in (2, 3):
            for start in range(min(len(rows) - size, 6)):
                numbers = [row.number for row in rows[start : start + size]]
                yield ",".join(map(str, numbers)), self._named(numbers)

    def _named(self, numbers: tuple[int, ...] | list[int]) -> str:
        sideways = self.shape.transposed
        names = [column_letter(n - 1) if sideways else str(n) for n in numbers]
        kind = "Column" if sideways else "Row"
        return f"{kind}{'s' * (len(names) > 1)} {' + '.join(names)}"


def _encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()
