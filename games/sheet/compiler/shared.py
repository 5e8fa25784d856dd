"""What all of one program's code has in common while it is being compiled."""

from dataclasses import dataclass, field
from functools import cached_property

from games.sheet.checker import Checked
from games.sheet.compiler.source import Source
from games.sheet.language import tree
from games.sheet.language.tree import every_line
from games.sheet.machine import program, values


@dataclass(eq=False)
class Shared:
    checked: Checked
    is_live: bool
    source: Source = field(default_factory=Source)
    columns: list[str] = field(init=False)
    counts_card_use: bool = False
    # The names of what has been compiled, by what it was compiled from.
    compiled: dict[object, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # The same for both forms of the code, so that they can share a layout's items.
        checked = self.checked
        read = {each.meaning.key for each in checked.mentions if each.meaning.kind == "column"}
        others = {*read, *checked.run_cells, *checked.formula_cells} - {*values.BUILT_IN_COLUMNS}
        self.columns = [*values.BUILT_IN_COLUMNS, *sorted(others)]

    @property
    def table_base(self) -> int:
        return program.table_base(self.checked.declarations.widths)

    @cached_property
    def tracks_doubt(self) -> bool:
        holdings = self.checked.declarations.holdings
        lines = [line for routine in self.checked.routines.values() for line in routine.lines]
        is_secretly = any(isinstance(n.sentence, tree.Secretly) for n in every_line(lines))
        is_hidden = any(h.is_secret or h.is_face_down or h.shape == "hand" for h in holdings)
        return self.is_live and (is_hidden or is_secretly)

    @cached_property
    def doubt_slots(self) -> dict[str, int]:
        keys = [h.key for h in self.checked.declarations.holdings if h.is_secret and self.is_live]
        return {key: slot for slot, key in enumerate(keys, program.TOLD + 1)}

    def column(self, key: str) -> int:
        return self.columns.index(key)

    def name_of(self, key: object) -> str:
        """For something that is compiled elsewhere, earlier or later."""
        return self.compiled.setdefault(key, self.source.name("n"))
