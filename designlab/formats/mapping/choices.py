"""What the designer has decided about one table. Whatever is left unsaid is guessed."""

from msgspec import Struct

# A role that every reader offers.
LEAVE_OUT = "skip"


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
        )
