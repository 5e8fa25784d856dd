"""What all of one program's code has in common while it is being compiled."""

from dataclasses import dataclass, field

from games.sheet.checker import Checked
from games.sheet.compiler.source import Source
from games.sheet.machine import program, values


@dataclass(eq=False)
class Shared:
    checked: Checked
    is_live: bool
    source: Source = field(default_factory=Source)
    columns: list[str] = field(default_factory=lambda: list(values.BUILT_IN_COLUMNS))
    counts_card_use: bool = False
    # The names of what has been compiled, by what it was compiled from.
    compiled: dict[object, str] = field(default_factory=dict)

    @property
    def table_base(self) -> int:
        return program.table_base(self.checked.declarations.widths)

    def column(self, key: str) -> int:
        if key not in self.columns:
            self.columns.append(key)
        return self.columns.index(key)

    def name_of(self, key: object) -> str:
        """For something that is compiled elsewhere, earlier or later."""
        return self.compiled.setdefault(key, self.source.name("n"))
