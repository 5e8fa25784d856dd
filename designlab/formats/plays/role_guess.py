"""The roles of a play log's columns while they are being guessed."""

from collections.abc import Callable, Mapping, Sequence

from designlab.formats.mapping import (
    MappingAnswer,
    MappingQuestion,
    TableMapping,
    TableShape,
)
from designlab.formats.plays.cells import (
    number_in,
    place_in,
)
from designlab.formats.plays.headings import read_heading
from designlab.formats.plays.roles import NAMING, SINGLE
from designlab.formats.spreadsheets import HeadedRows
from designlab.formats.spreadsheets.fillers import is_blank
from designlab.formats.spreadsheets.sheets import quoted, some_of


class RoleGuess:
    """A column that is left with no role is the designer's own: see `own_role`."""

    def __init__(self, shape: TableShape, table: HeadedRows, chosen: Mapping[int, str]) -> None:
        self.shape, self.table, self.chosen = shape, table, chosen
        self.headings = [read_heading(header) for header in table.headers]
        self.cells = [
            [cell for cell in table.values(place) if not is_blank(cell)]
            for place in range(len(table.columns))
        ]
        self.roles = [chosen.get(place, "") for place in range(len(table.columns))]
        self.questions: list[MappingQuestion] = []

    def unsettled(self, *meanings: str) -> list[int]:
        return [
            place
            for place, role in enumerate(self.roles)
            if not role and (not meanings or self.headings[place].meaning in meanings)
        ]

    def having(self, *roles: str) -> list[int]:
        return [place for place, role in enumerate(self.roles) if role in roles]

    def give(self, place: int, role: str) -> None:
        if place not in self.chosen and not (role in SINGLE and role in self.roles):
            self.roles[place] = role

    def mostly(self, place: int, test: Callable[[str], object]) -> bool:
        cells = self.cells[place][:200]
        return sum(bool(test(cell)) for cell in cells) > len(cells) / 2

    def ask(self, text: str, places: Sequence[int], answers: Mapping[str, str]) -> None:
        names = [self.table.columns[place] for place in places]
        offered = (
            MappingAnswer(label, TableMapping(roles=dict.fromkeys(names, role)))
            for role, label in answers.items()
        )
        subject = some_of([quoted(name) for name in names])
        self.questions.append(MappingQuestion("roles", text.format(subject), tuple(offered)))

    @property
    def has_player_rows(self) -> bool:
        naming = self.having(*NAMING)
        if naming:
            return len(naming) == 1 and not self.headings[naming[0]].seat
        scores = [place for place in self.having("score") if not self.headings[place].seat]
        return len(scores) == 1 and "players" not in self.roles and self.holds_numbers(scores[0])

    def holds_numbers(self, place: int) -> bool:
        return self.mostly(place, lambda cell: number_in(cell) is not None)

    def holds_places(self, place: int) -> bool:
        places = [place_in(cell) for cell in self.cells[place]]
        is_someones = self.headings[place].seat or self.headings[place].rest
        return self.mostly(place, place_in) and bool(
            is_someones or 12 * places.count(1) >= len(places)
        )
