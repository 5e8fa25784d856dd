"""Everything that differs between two versions."""

from collections.abc import Sequence

from msgspec import Struct

from designlab.designs.content import Art, Content, Parameter
from designlab.designs.diff.cards import CardListDiff, diff_card_lists
from designlab.designs.diff.rules import SectionChange, diff_rules
from designlab.designs.diff.sheet import SheetChange, diff_sheets


class ParameterChange(Struct, frozen=True):
    name: str
    before: Parameter | None
    after: Parameter | None

    @property
    def title(self) -> str:
        parameter = self.after or self.before
        return (parameter and parameter.label) or self.name


class RefereeChange(Struct, frozen=True):
    # Keys of referees. Empty means the sheet.
    before: str
    after: str


class Gap(Struct, frozen=True):
    """What was never entered for one of the two versions, and so is not compared."""

    version: str
    # Those that the other version has: "rules", "cards", "parameters" or "referee".
    parts: tuple[str, ...]
    # Only its label is known.
    is_whole: bool
    is_before: bool


class Diff(Struct, frozen=True):
    """False when nothing is known to differ. Only with no `gaps` are the two the same."""

    rules: tuple[SectionChange, ...] = ()
    cards: tuple[CardListDiff, ...] = ()
    parameters: tuple[ParameterChange, ...] = ()
    referee: RefereeChange | None = None
    sheet: tuple[SheetChange, ...] = ()
    # The file names of the pictures that came, went or changed.
    art: tuple[str, ...] = ()
    gaps: tuple[Gap, ...] = ()

    def __bool__(self) -> bool:
        return any((self.rules, self.cards, self.parameters, self.referee, self.sheet, self.art))


def diff_content(before: Content, after: Content) -> Diff:
    same_referee = before.referee == after.referee
    return Diff(
        rules=diff_rules(before, after),
        cards=diff_card_lists(before.card_lists, after.card_lists, after.sheet),
        parameters=_diff_parameters(before.parameters, after.parameters),
        referee=None if same_referee else RefereeChange(before.referee, after.referee),
        sheet=diff_sheets(before.sheet, after.sheet),
        art=_diff_art(before.art, after.art),
    )


def _diff_art(before: Sequence[Art], after: Sequence[Art]) -> tuple[str, ...]:
    old, new = ({picture.name: picture.key for picture in side} for side in (before, after))
    return tuple(name for name in new | old if old.get(name) != new.get(name))


def _diff_parameters(
    before: Sequence[Parameter], after: Sequence[Parameter]
) -> tuple[ParameterChange, ...]:
    old, new = ({parameter.name: parameter for parameter in side} for side in (before, after))
    return tuple(
        ParameterChange(name, old.get(name), new.get(name))
        for name in new | old
        if old.get(name) != new.get(name)
    )
