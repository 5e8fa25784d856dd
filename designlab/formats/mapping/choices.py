"""What the designer has decided about one table. Whatever is left unsaid is guessed."""

import re

from msgspec import Struct
from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.formats.spreadsheets.sheets import quoted

# A role that every reader offers.
LEAVE_OUT = "skip"
MOST_HEADER_ROWS = 5


class ScaleEnds(Struct, frozen=True):
    """1 and 5 for the usual rating; 5 and 1 where 1 is the best."""

    worst: int
    best: int

    def __str__(self) -> str:
        return f"{self.worst}..{self.best}"


class TableMapping(Struct, frozen=True, omit_defaults=True):
    # Empty for a table without a header. In a turned table, 1 is the file's column A.
    header_rows: tuple[int, ...] | None = None
    # As a spreadsheet writes it: "A3:F40", or "A3:F" to the last row.
    cell_range: str | None = None
    transposed: bool | None = None
    # By a column's name, letter or number. The latest choice comes last.
    roles: dict[str, str] = {}
    scales: dict[str, ScaleEnds] = {}
    # What tells one play from the next, where a row is one player.
    play_mark: str | None = None
    # Whether to read what stands beside or under the table and does not look like more of it.
    other_tables: bool | None = None

    @property
    def outline(self) -> "TableMapping":
        """Without the choices that name columns, since it decides what those are called."""
        return replace(self, roles={}, scales={}, play_mark=None)

    def then(self, later: "TableMapping") -> "TableMapping":
        """With later choices laid over these."""
        roles = {column: role for column, role in self.roles.items() if column not in later.roles}
        return TableMapping(
            self.header_rows if later.header_rows is None else later.header_rows,
            self.cell_range if later.cell_range is None else later.cell_range,
            self.transposed if later.transposed is None else later.transposed,
            roles | later.roles,
            self.scales | later.scales,
            self.play_mark if later.play_mark is None else later.play_mark,
            self.other_tables if later.other_tables is None else later.other_tables,
        )


def read_header_rows(text: str) -> tuple[int, ...]:
    """ "3", "1-2", "1,3" or "none"."""
    text = text.replace(" ", "").casefold()
    if text in ("none", "0"):
        return ()
    rows: tuple[int, ...] = ()
    if run := re.fullmatch(r"([0-9]{1,6})-([0-9]{1,6})", text):
        rows = tuple(range(int(run[1]), int(run[2]) + 1))
    elif re.fullmatch(r"[0-9]{1,6}(,[0-9]{1,6})*", text):
        rows = tuple(sorted(set(map(int, text.split(",")))))
    if 0 < len(rows) <= MOST_HEADER_ROWS:
        return rows
    raise Refusal(
        f"The header is a row’s number, up to {MOST_HEADER_ROWS} rows as in 1-2, or none. "
        f"It cannot be {quoted(text)}."
    )


def read_scale(text: str) -> ScaleEnds:
    """The worst, then the best: "1..7", "1-7" or "5..1"."""
    found = re.fullmatch(r"(-?[0-9]{1,3}) ?(?:\.\.|-|to) ?(-?[0-9]{1,3})", text.strip())
    if not found or int(found[1]) == int(found[2]):
        raise Refusal(
            f"A scale goes from its worst to its best, two different whole numbers, as in 1..5 "
            f"or 5..1. It cannot be {quoted(text)}."
        )
    return ScaleEnds(int(found[1]), int(found[2]))
