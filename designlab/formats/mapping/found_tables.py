"""Deciding which of a sheet's blocks of cells are read."""

from designlab.formats.mapping import blocks
from designlab.formats.mapping.blocks import CellBlock
from designlab.formats.mapping.choices import TableMapping
from designlab.formats.mapping.header_words import FAMILIAR, MeaningOf
from designlab.formats.mapping.joining import JoinedTables, title_of
from designlab.formats.spreadsheets.fillers import heads_a_legend


class FoundTables:
    def __init__(
        self,
        whole: CellBlock,
        mapping: TableMapping,
        meaning_of: MeaningOf,
        *,
        repeats_are_tables: bool,
    ) -> None:
        self._meaning_of = meaning_of
        # A range says what belongs to the table, so nothing inside it is left out.
        said = mapping.other_tables
        self._takes_others = bool(mapping.cell_range) or None if said is None else said
        self.has_others = False
        self.apart: list[CellBlock] = []
        # Left out for now, and asked about.
        self.doubtful: list[CellBlock] = []
        sides = self._sides(whole, repeats_are_tables)
        found = [table for side in sides for table in blocks.stacked(side, meaning_of)]
        main = found[0] if mapping.header_rows else max(found, key=self._is_telling)
        self.read = JoinedTables(main, meaning_of)
        for block in found:
            if block is not main:
                self._place(block, main)

    def _sides(self, whole: CellBlock, repeats_are_tables: bool) -> list[CellBlock]:
        """The table with all its columns, then those beside it that are more of the same."""
        sides = blocks.side_by_side(whole, repeats_are_tables=repeats_are_tables)
        main = max(sides, key=self._weight)
        alike = JoinedTables(main, self._meaning_of)
        twins, others, lower = [], [], []
        for side in sides:
            if side is main or alike.repeats_subject(side):
                twins.append(side)
            elif table := blocks.under_its_own_header(side, self._meaning_of):
                lower.append(table)
            else:
                others.append(side)
        twins += lower
        gone = [side for side in others if blocks.stands_apart(side, main)]
        self.has_others = bool(gone)
        gone = [] if self._takes_others else gone
        for side in gone:
            # Under a header each, they may be columns that only the first few rows need.
            is_headed = all(self._is_wording(side.headers[place]) for place in side.used)
            is_unsure = is_headed and self._takes_others is None and not blocks.is_tally(side, main)
            (self.doubtful if is_unsure else self.apart).append(side)
        if elsewhere := {place for side in (*twins[1:], *gone) for place in side.places}:
            whole = blocks.only(whole, [place for place in whole.places if place not in elsewhere])
        return [whole, *twins[1:]]

    def _place(self, block: CellBlock, main: CellBlock) -> None:
        is_tally = blocks.is_tally(block, main) and not self.read.repeats_subject(block)
        is_legend = heads_a_legend(title_of(block)) and not self.read.repeats_subject(block)
        belongs = self.read.fits(block) and not (is_tally or is_legend)
        self.has_others |= not belongs
        if belongs or self._takes_others:
            self.read.add(block)
        elif is_tally or self._takes_others is False:
            self.apart.append(block)
        else:
            self.doubtful.append(block)

    @staticmethod
    def _is_wording(header: str) -> bool:
        return any(map(str.isalpha, header))

    def _is_telling(self, block: CellBlock) -> bool:
        return any(self._meaning_of(header) not in ("", FAMILIAR) for header in block.headers)

    def _weight(self, block: CellBlock) -> tuple[bool, int]:
        is_familiar = any(self._meaning_of(block.headers[place]) for place in block.places)
        return is_familiar, sum(len(row.filled) for row in block.rows)
