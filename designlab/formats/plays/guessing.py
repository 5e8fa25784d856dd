"""Filling in the roles that nobody has chosen for a play log's columns."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from designlab.formats.contact_details import private_columns
from designlab.formats.dates import is_date
from designlab.formats.mapping import (
    LEAVE_OUT,
    MappingAnswer,
    MappingQuestion,
    TableMapping,
    TableShape,
)
from designlab.formats.mapping.header_words import plain
from designlab.formats.plays.cells import (
    count_in,
    names_in,
    number_in,
    numbers_in,
    place_in,
    yes_or_no,
)
from designlab.formats.plays.columns import LogColumn, LogLayout, beside, people_named
from designlab.formats.plays.headings import meaning_of, owner_in, read_heading
from designlab.formats.plays.roles import NAMING, OF_A_PLAYER, ROLES, SINGLE
from designlab.formats.plays.side_columns import USUAL_SIDES, sharing_names
from designlab.formats.spreadsheets import HeadedRows, Row
from designlab.formats.spreadsheets.fillers import is_blank
from designlab.formats.spreadsheets.sheets import quoted, some_of

_KEYS = {role.key for role in ROLES}
_TIME_OF_DAY = re.compile(r"(?i)(?:1[3-9]|2[0-3]):\d\d(?::\d\d)?|.*\d ?[ap]\.?m\.?")
_CLOCK = re.compile(r"(?:0?[7-9]|1[0-2]):\d\d")
_IN_TURNS = re.compile(r"(?i)\b(?:turns|rounds|moves|hands|plies)\b")
_WON_OR_LOST = re.compile(r"(?i)[wl]|win|won|loss|lost|lose")
_NAME = re.compile(r"[^\W\d_][^\W_]*(?:[ .'’-]+[^\W\d_]+){0,2}\.?")


def names_a_play(text: str) -> bool:
    """As "Game 3" does."""
    found = re.fullmatch(r"(\D{1,12}?) ?#?\d{1,5}", text)
    return found is not None and (meaning_of(found[1]) in ("game", "play") or found[1] == "G")


class RoleGuesser:
    """A column that is left with no role is the designer's own: see `own_role`."""

    def __init__(self, shape: TableShape, table: HeadedRows, chosen: Mapping[int, str]) -> None:
        self._shape, self._table, self._chosen = shape, table, chosen
        self._headings = [read_heading(header) for header in table.headers]
        self._cells = [
            [cell for cell in table.values(place) if not is_blank(cell)]
            for place in range(len(table.columns))
        ]
        self.roles = [chosen.get(place, "") for place in range(len(table.columns))]
        self.questions: list[MappingQuestion] = []
        for place in self._open():
            self._give(place, self._by_its_header(place))
        self._find_names()
        self._find_numbering()
        self._find_results()
        self._find_people()
        self._find_owned()

    def _open(self, *meanings: str) -> list[int]:
        return [
            place
            for place, role in enumerate(self.roles)
            if not role and (not meanings or self._headings[place].meaning in meanings)
        ]

    def _having(self, *roles: str) -> list[int]:
        return [place for place, role in enumerate(self.roles) if role in roles]

    def _give(self, place: int, role: str) -> None:
        if place not in self._chosen and not (role in SINGLE and role in self.roles):
            self.roles[place] = role

    def _mostly(self, place: int, test: Callable[[str], object]) -> bool:
        cells = self._cells[place][:200]
        return sum(bool(test(cell)) for cell in cells) > len(cells) / 2

    def _ask(self, text: str, places: Sequence[int], answers: Mapping[str, str]) -> None:
        names = [self._table.columns[place] for place in places]
        offered = (
            MappingAnswer(label, TableMapping(roles=dict.fromkeys(names, role)))
            for role, label in answers.items()
        )
        subject = some_of([quoted(name) for name in names])
        self.questions.append(MappingQuestion("roles", text.format(subject), tuple(offered)))

    @property
    def _has_player_rows(self) -> bool:
        naming = self._having(*NAMING)
        if naming:
            return len(naming) == 1 and not self._headings[naming[0]].seat
        scores = [place for place in self._having("score") if not self._headings[place].seat]
        return len(scores) == 1 and "players" not in self.roles and self._holds_numbers(scores[0])

    def _holds_numbers(self, place: int) -> bool:
        return self._mostly(place, lambda cell: number_in(cell) is not None)

    def _by_its_header(self, place: int) -> str:
        meaning, seat, rest = self._headings[place]
        cells = self._cells[place]
        if not (cells or self._table.headers[place]):
            return LEAVE_OUT
        if meaning in ("", "player", "players", "people") and not seat:
            if "date" not in (one.meaning for one in self._headings) and self._mostly(
                place, is_date
            ):
                return "date"
            if self._mostly(place, names_a_play):
                return "play"
        if rest and not seat:
            return ""
        are_counts = self._mostly(place, lambda cell: count_in(cell) is not None)
        match meaning:
            case "players" | "people" if are_counts:
                return "count"
            case "players" | "people" | "player" if not seat:
                return self._one_or_several(place)
            case "player" if are_counts:
                return "score"
            case "game" if are_counts or self._mostly(place, names_a_play):
                return "play"
            case "player" if seat and self._has_a_better(place, self._naming_rank):
                return "remark"
            case "date" if self._has_a_better(place, self._starts_with_a_date):
                return ""
            case "score" if not seat and self._has_a_better(place, self._is_the_whole_score):
                return ""
            case "minutes" if self._is_no_length(place):
                return ""
            case "place" if not self._holds_places(place):
                return ""
            case "won" if cells and not self._mostly(place, lambda c: yes_or_no(c) is not None):
                return "" if seat or self._holds_numbers(place) else "winner"
            case "number" if not self._holds_numbers(place):
                return ""
            case "score" | "won" | "place" | "role" | "team" | "notes" if not seat:
                # Several alike are one for each name, or else only the first counts.
                names = sum(one.meaning in ("player", "people") for one in self._headings)
                return meaning if self.roles.count(meaning) < max(names, 1) else ""
            case "finisher" | "measure" | "table":
                return ""
        return meaning if meaning in _KEYS else ""

    def _has_a_better(self, place: int, rank: Callable[[int], int]) -> bool:
        """Of columns whose headers mean the same, such as "Day" and "Date"."""
        alike = (n for n, one in enumerate(self._headings) if one == self._headings[place])
        return any(rank(n) > rank(place) for n in alike if self._cells[n] and n not in self._chosen)

    def _starts_with_a_date(self, place: int) -> bool:
        return any(map(is_date, self._cells[place][:2]))

    def _naming_rank(self, place: int) -> int:
        return 2 * len(self._cells[place]) + ("user" not in plain(self._table.headers[place]))

    def _is_the_whole_score(self, place: int) -> bool:
        return plain(self._table.headers[place]).startswith(("total", "final"))

    def _is_no_length(self, place: int) -> bool:
        header, cells = self._table.headers[place], self._cells[place]
        is_morning = plain(header) == "time" and bool(cells) and all(map(_CLOCK.fullmatch, cells))
        return (
            is_morning or any(map(_TIME_OF_DAY.fullmatch, cells)) or bool(_IN_TURNS.search(header))
        )

    def _one_or_several(self, place: int) -> str:
        cells, meaning = self._cells[place], self._headings[place].meaning
        lists = sum(len(names_in(cell)) > 1 for cell in cells)
        scores = [n for n, one in enumerate(self._headings) if one == ("score", 0, "")]
        # Beside one score on each row, a few cells such as "Lee, Ann" are names and not lists.
        has_own_score = (
            bool(scores)
            and all(
                number_in(cell) is not None or len(names_in(cell)) < 2
                for cell in self._cells[scores[0]]
            )
            and bool(self._cells[scores[0]])
        )
        if lists and not (has_own_score and 2 * lists <= len(cells)):
            return "players"
        is_one_each = meaning != "players" or (has_own_score and len(set(cells)) > 1)
        others = [
            n
            for n in self._having("player")
            if self._table.headers[n] != self._table.headers[place]
        ]
        return "players" if not is_one_each else "" if others else "player"

    def _holds_places(self, place: int) -> bool:
        places = [place_in(cell) for cell in self._cells[place]]
        is_someones = self._headings[place].seat or self._headings[place].rest
        return self._mostly(place, place_in) and bool(
            is_someones or 12 * places.count(1) >= len(places)
        )

    def _find_names(self) -> None:
        if self._having("player"):
            for place in self._open("opponent"):
                self._give(place, "player")
        for place in self._open("side"):
            self._give(place, "team" if self._is_numbered("player") else "player")
        if self._having("players", *NAMING):
            return
        finishers = [n for n in self._open("finisher") if not self._holds_numbers(n)]
        if len(finishers := [*self._having("winner"), *finishers]) > 1:
            for place in finishers:
                self._give(place, "finisher")
        elif ids := self._open("player id"):
            self._give(ids[0], "player")
        else:
            self._find_names_by_their_cells()

    def _is_numbered(self, meaning: str) -> bool:
        return any(one.meaning == meaning and one.seat for one in self._headings)

    def _find_names_by_their_cells(self) -> None:
        named = people_named(self._table, self.roles)
        worded = [
            place
            for place in self._open("")
            if self._mostly(place, _NAME.fullmatch) and not self._mostly(place, _is_a_tick)
        ]
        if winning := [n for n in worded if named & set(map(plain, self._cells[n]))]:
            for place in winning:
                self._give(place, "player")
        elif sides := sharing_names(self._table, worded) or self._teams(named):
            for place in sides:
                self._give(place, "player")
            headers = {plain(self._table.headers[place]) for place in sides}
            if not (headers <= USUAL_SIDES or headers & named):
                roles = {"player": "A player’s name", "remark": "Words for the notes"}
                self._ask("What is under {}? The same names stand in each.", sides, roles)
        elif self._has_player_rows and (
            varied := [n for n in worded if len(set(self._cells[n])) > 1]
        ):
            names = [self._table.columns[place] for place in varied]
            as_notes = dict.fromkeys(names, "remark")
            answers = [
                MappingAnswer(quoted(name), TableMapping(roles={name: "player"})) for name in names
            ]
            none = MappingAnswer("None of them", TableMapping(roles=as_notes))
            text = "There are scores, but no header says whose. Which column names the player?"
            self.questions.append(MappingQuestion("roles", text, (*answers[:6], none)))
            self._give(varied[0], "player")

    def _teams(self, named: set[str]) -> list[int]:
        """Lists of names under "Good" and "Evil", one of which is given as the winner."""
        listing = [
            place
            for place in self._open("")
            if self._cells[place]
            and all(_NAME.fullmatch(x) for cell in self._cells[place] for x in names_in(cell))
        ]
        sides = sharing_names(self._table, listing)
        return sides if any(plain(self._table.headers[n]) in named for n in sides) else []

    def _find_numbering(self) -> None:
        is_by_player = self._has_player_rows
        for place in self._open("id"):
            is_per_row = len(set(self._cells[place])) == len(self._table.rows)
            is_needless = "play" in self.roles or (
                is_by_player and is_per_row and self._shares_days()
            )
            self._give(place, LEAVE_OUT if is_needless else "play")
        if not is_by_player:
            return
        for place in self._open("table", "minutes"):
            if self._headings[place].meaning == "table" or "minutes" not in self.roles:
                self._give(place, "table")
        # With a winner of its own, a round is a tournament's, and not part of a play.
        if self._having("table") or (self._having("won", "place") and "play" not in self.roles):
            for place in self._open("round"):
                self._give(place, "play")

    def _shares_days(self) -> bool:
        """Whether rows may belong together, unlike those of a numbered list of solo plays."""
        days = [self._cells[place] for place in self._having("date")]
        return not days or len(set(days[0])) < len(self._table.rows)

    def _find_results(self) -> None:
        for place in self._open("total"):
            group = self._shape.header_parts[place - 1][:1] + self._shape.header_parts[place][:1]
            if re.search(r"(?i)\btim|\bmin", " ".join(group)) and "minutes" not in self.roles:
                self._give(place, "minutes")
            elif self._having("player") and self._has_player_rows and "score" not in self.roles:
                self._give(place, "score")
        has_opponent = any(self._headings[n].meaning == "opponent" for n in self._having("player"))
        for place in self._having("outcome"):
            if self._mostly(place, re.compile(r"\d+(?: ?[-:/,\u2013] ?\d+)+").fullmatch):
                self._give(place, "outcome" if "score" in self.roles else "score")
            elif has_opponent and self._mostly(place, _is_a_tick):
                self._give(place, "won")
            elif self._has_player_rows and any((place_in(c) or 0) > 1 for c in self._cells[place]):
                is_placed = self._holds_places(place)
                self._give(place, "place" if is_placed else "outcome")
            is_figures = self._holds_numbers(place) and not self._mostly(place, _is_a_tick)
            is_unscored = self._has_player_rows and "score" not in self.roles
            if self.roles[place] == "outcome" and is_figures and is_unscored:
                self._give(place, "score")
        for place in self._open("position"):
            if self._has_player_rows and self._holds_places(place) and "place" not in self.roles:
                self._settle_position(place)

    def _settle_position(self, place: int) -> None:
        """It is a place if the winners have 1, or if it follows the scores."""
        rows = self._table.rows
        places = [place_in(row.cells[place]) for row in rows]
        if "order" in self.roles:
            is_place: bool | None = True
        elif won := self._having("won"):
            ticks = (bool(yes_or_no(row.cells[won[0]])) for row in rows)
            is_place = all(tick == (n == 1) for tick, n in zip(ticks, places, strict=True))
        elif score := self._having("score"):
            scores = [number_in(row.cells[score[0]]) or 0 for row in rows]
            steps = [
                (scores[n] - scores[n - 1]) * (now - before)
                for n, (before, now) in enumerate(zip([None, *places], places, strict=False))
                if before and now == before + 1
            ]
            is_place = True if steps and all(step < 0 for step in steps) else None
        else:
            is_place = None
        self._give(place, "order" if is_place is False else "place")
        if not is_place:
            answers = {"place": "Where they finished", "order": "Where they sat"}
            likeliest = dict(sorted(answers.items(), key=lambda one: one[0] != self.roles[place]))
            self._ask("Is {} where each player finished, or where they sat?", [place], likeliest)

    def _find_people(self) -> None:
        """Columns of scores that are headed by a person, alone or as in "Ines score"."""
        if self._having(*NAMING):
            return
        named = people_named(self._table, self.roles)
        results = [
            place
            for place in self._open("")
            if _NAME.fullmatch(self._headings[place].rest)
            and self._mostly(place, _WON_OR_LOST.fullmatch)
        ]
        for place in results if len(results) > 1 else ():
            self._give(place, "won")
        for meaning in ("score", "place", ""):
            places = [
                place
                for place in self._open(meaning)
                if self._holds_numbers(place) or self._mostly(place, place_in)
                if _NAME.fullmatch(self._headings[place].rest) and not self._is_owned(place)
            ]
            sure = [place for place in places if plain(self._headings[place].rest) in named]
            role = meaning or ("place" if self._are_rankings(places) else "score")
            if "players" in self.roles:
                doubtful = []
            elif sure:
                doubtful = places if meaning else _run_around(places, sure[0], sure[-1])
                sure = [n for n in doubtful if meaning or sure[0] <= n <= sure[-1]]
            elif (
                len(places) < 2
                or self._having(*OF_A_PLAYER)
                or (named and len(self._table.rows) > 1)
            ):
                doubtful = []
            elif self._fill_the_seats(places) or (
                self._shape.transposed
                and self._headings[0].meaning in ("player", "players", "people")
            ):
                sure = doubtful = places
            else:
                doubtful = [] if "count" in self.roles else places
            for place in (*sure, *doubtful):
                self._give(place, role)
            if doubtful := [place for place in doubtful if place not in sure]:
                answers = {role: f"A player’s {role}", "score": "A player’s score"}
                answers["measure"] = "A number about the play"
                self._ask("What is under {}? Each may be a player’s name.", doubtful, answers)

    def _are_rankings(self, places: Sequence[int]) -> bool:
        def is_ranking(row: Row) -> bool:
            ranks = [place_in(row.cells[n]) or 0 for n in places if not is_blank(row.cells[n])]
            return min(ranks, default=1) == 1 and max(ranks, default=0) <= len(ranks)

        return len(places) > 1 and all(map(is_ranking, self._table.rows))

    def _fill_the_seats(self, places: Sequence[int]) -> bool:
        """Whether as many of them are filled as the play had players, and that varies."""
        counts = self._having("count")
        return (
            bool(counts)
            and len(set(self._cells[counts[0]])) > 1
            and all(
                count_in(row.cells[counts[0]]) == sum(not is_blank(row.cells[n]) for n in places)
                for row in self._table.rows
            )
        )

    def _owners(self) -> list[str]:
        naming = [] if self._has_player_rows else self._having(*NAMING)
        people = [self._headings[n].rest for n in self._having("score", "place") if not naming]
        return [*filter(None, people), *(self._table.columns[n] for n in naming)]

    def _is_owned(self, place: int) -> bool:
        header, owner = self._table.columns[place], owner_in(self._headings[place])
        return any(owner == plain(one) or beside(header, one) for one in self._owners())

    def _find_owned(self) -> None:
        """More about someone who has a column already: "Ines faction", "Winner score"."""
        named = people_named(self._table, self.roles) if not self._having(*NAMING) else set()
        repeats = Counter(self._table.headers)
        for place in self._open():
            meaning, _, rest = self._headings[place]
            is_paired = 1 < repeats[self._table.headers[place]] == len(self._having(*NAMING))
            if meaning in OF_A_PLAYER and (self._is_owned(place) or plain(rest) in named):
                self._give(place, meaning if meaning != "number" else "")
            elif (is_paired or self._is_owned(place)) and self._holds_numbers(place):
                self._give(place, "number")


def own_role(column: LogColumn, layout: LogLayout, plays: Sequence[Sequence[Row]]) -> str:
    """For a column that the designer thought up, given each play's rows."""
    cells = [text for row in layout.rows if (text := column.text(row))]
    if cells and private_columns([(column.name, cells)]):
        return LEAVE_OUT
    if not (cells and column.measure):
        return "remark"
    if all(number_in(cell) is not None for cell in cells):
        return "number" if any(_are_each_ones(column, rows) for rows in plays) else "measure"
    are_lists = all(numbers_in(cell) for cell in cells) and not any("/" in cell for cell in cells)
    return "number" if are_lists and len(plays) == len(layout.rows) else "remark"


def _are_each_ones(column: LogColumn, rows: Sequence[Row]) -> bool:
    """A number about the whole play is on all of its rows, or else on the first."""
    first, *others = (number_in(column.text(row)) for row in rows)
    return any(number not in (first, None) for number in others)


def _is_a_tick(cell: str) -> bool:
    return yes_or_no(cell) is not None


def _run_around(places: Sequence[int], first: int, last: int) -> list[int]:
    while first - 1 in places:
        first -= 1
    while last + 1 in places:
        last += 1
    return [place for place in places if first <= place <= last]
