"""What the designer can decide instead of the reader. None always means: guess."""

from msgspec import Struct

from designlab.formats.mapping import LEAVE_OUT, ColumnRole, TableMapping

NO_HEADER = -1
NO_COLUMN = ""
NAME, QUANTITY, KEPT = "name", "quantity", "column"
# No role is single, since each of a sheet's tables may have its own names and quantities.
ROLES = (
    ColumnRole(NAME, "Name"),
    ColumnRole(QUANTITY, "Quantity"),
    ColumnRole(KEPT, "Keep"),
    ColumnRole(LEAVE_OUT, "Leave out"),
)


class SheetChoices(Struct, frozen=True, omit_defaults=True):
    # Short ways to say the commonest mappings. A column is a header, a letter or a number.
    header_row: int | None = None
    name_column: str | None = None
    quantity_column: str | None = None
    # The copies to assume where a quantity is not a whole number.
    unclear_quantity: int | None = None
    # Whether a doubtful row is a card, by its text, which outlasts its row number.
    is_card: dict[str, bool] = {}
    mapping: TableMapping = TableMapping()

    @property
    def whole_mapping(self) -> TableMapping:
        named = ((self.name_column, NAME), (self.quantity_column, QUANTITY))
        row = self.header_row
        short = TableMapping(
            header_rows=None if row is None else () if row == NO_HEADER else (row,),
            roles={column: role for column, role in named if column},
        )
        return self.mapping.then(short)


class Choices(Struct, frozen=True, omit_defaults=True):
    sheets: tuple[str, ...] | None = None
    by_sheet: dict[str, SheetChoices] = {}
    # For sheets that `by_sheet` does not name.
    otherwise: SheetChoices = SheetChoices()

    def of(self, sheet: str) -> SheetChoices:
        return self.by_sheet.get(sheet, self.otherwise)
