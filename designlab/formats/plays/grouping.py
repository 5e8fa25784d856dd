"""Which rows make one play, where each row is one player."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from designlab.errors import Refusal
from designlab.formats.dates import day_in, time_of_day
from designlab.formats.mapping import MappingAnswer, MappingQuestion, TableMapping
from designlab.formats.plays.cells import count_in, folded, number_in, place_in, yes_or_no
from designlab.formats.plays.columns import LogLayout
from designlab.formats.plays.headings import meaning_of
from designlab.formats.spreadsheets import Row
from designlab.formats.spreadsheets.sheets import quoted, rows_named, some_of

Plays = list[list[Row]]

# More at one table, with nothing but a date in common, were probably at several.
MOST_UNNUMBERED = 8
SIZES = range(2, 11)
MARKS = {
    "columns": "The same play number, table and date",
    "day": "The same day, whatever the time",
    "blank-row": "An empty row comes between plays",
    "count": "As many rows as the number of players",
    "order": "A play ends when a seat comes again",
    "place": "A play starts at each first place",
    "name": "A play ends when a name comes again",
    **{str(size): f"Every {size} rows are one play" for size in SIZES},
    "row": "Each row is a whole play",
}
_NEEDS = {"count": "count", "order": "order", "name": "player"}


class Grouping(NamedTuple):
    plays: Plays
    mark: str = ""
    offered: tuple[tuple[str, str], ...] = ()
    questions: tuple[MappingQuestion, ...] = ()
    notices: tuple[str, ...] = ()


def group_rows(layout: LogLayout, chosen: str | None) -> Grouping:
    if chosen is not None and chosen not in MARKS:
        raise Refusal(f"No play is marked by {quoted(chosen)}. Use {some_of(list(MARKS), 20)}.")
    if not may_be_by_player(layout):
        asked = () if chosen else _about_standings(layout, "row") or _about_rounds(layout)
        return Grouping([[row] for row in layout.rows], questions=asked)
    marks = [mark for mark in MARKS if mark == chosen or _is_possible(layout, mark)]
    offered = tuple((mark, MARKS[mark]) for mark in marks)
    runs = _runs(layout)
    mark = chosen or _sure_mark(layout, runs, marks)
    questions: tuple[MappingQuestion, ...] = ()
    if not mark:
        likeliest = _by_likelihood(layout, runs, marks)
        mark, questions = likeliest[0], (_question(layout, runs, likeliest),)
    if not chosen:
        questions = _about_standings(layout, mark) or questions
    plays = _cut(layout, runs, mark)
    notices: tuple[str, ...] = ()
    if len(plays) < len(layout.rows) and not questions and not layout.find("play"):
        notices = (
            f"No column numbers the plays, so they were told apart by {_how(layout, mark)}.",
        )
    return Grouping(plays, mark, offered, questions, notices * (len(plays) > 1))


def _about_rounds(layout: LogLayout) -> tuple[MappingQuestion, ...]:
    """A running score has a row for each round, and nothing that a whole play would have."""
    rounds = [column for column in layout.columns if column.heading.meaning == "round"]
    is_scored = layout.seats and all(layout.find("score", seat) for seat in layout.seats)
    is_whole = any(c.role in ("date", "winner", "won", "player") for c in layout.columns)
    if is_whole or not (rounds and is_scored) or len(layout.rows) < 2:
        return ()
    text = (
        f"With {quoted(rounds[0].name)} and no date or winner, each row seems to be one round of "
        "a play. Designlab needs each play's final scores. Are these whole plays after all?"
    )
    answer = MappingAnswer("Yes, they are", TableMapping(play_mark="row"))
    return (MappingQuestion("play_mark", text, (answer,)),)


def _about_standings(layout: LogLayout, mark: str) -> tuple[MappingQuestion, ...]:
    """A league table, or a simulation's results, has a column such as "Wins" or "P1 wins"."""
    names = [name for row in layout.rows if (name := layout.cell(row, "player"))]
    if layout.find("date") or layout.find("play") or len(set(names)) < len(names):
        return ()
    for column in layout.columns:
        is_named_so = "standings" in (column.heading.meaning, meaning_of(column.heading.rest))
        if is_named_so and any((number_in(column.text(row)) or 0) > 1 for row in layout.rows):
            text = (
                f"With {quoted(column.name)} and no date or play number, each row seems to sum up "
                "several plays. Designlab needs the plays themselves. Are these plays after all?"
            )
            answer = MappingAnswer("Yes, they are", TableMapping(play_mark=mark))
            return (MappingQuestion("play_mark", text, (answer,)),)
    return ()


def may_be_by_player(layout: LogLayout) -> bool:
    if layout.seats or layout.find("players"):
        return False
    return any(layout.find(role) for role in ("player", "order", "place")) or (
        bool(layout.find("score"))
        and not any(set(layout.cell(row, "score")[1:]) & set(" /;-") for row in layout.rows)
    )


def _is_possible(layout: LogLayout, mark: str) -> bool:
    if mark == "blank-row":
        return layout.rows[-1].number - layout.rows[0].number >= len(layout.rows)
    if mark == "day":
        return bool(time_of_day(layout.said(layout.rows, "date"))) and not layout.find("play")
    if mark == "place":
        return bool(layout.find("place") or layout.find("won"))
    return mark not in _NEEDS or bool(layout.find(_NEEDS[mark]))


def _marking(layout: LogLayout) -> list[int]:
    roles = ["play", "table", "date", "game", "version"]
    # In a numbered play, each player may have a time of their own.
    roles += ["minutes", "hours"] * (not layout.find("play"))
    return [column.place for role in roles for column in layout.all(role)]


def _runs(layout: LogLayout, *, by_day: bool = False) -> Plays:
    """Rows that agree in what marks a play. A blank cell repeats the one above."""
    columns = [layout.columns[place] for place in _marking(layout)]
    # A program may stamp each row of a numbered play with a time of its own.
    by_day = by_day or bool(layout.find("play"))
    runs: Plays = []
    keys: list[tuple[str, ...]] = []
    for row in layout.rows:
        key = tuple(
            day_in(column.text(row)) if by_day and column.role == "date" else column.text(row)
            for column in columns
        )
        pairs = list(zip(key, keys[-1] if keys else key, strict=True))
        agrees = all(new == old or not (new and old) for new, old in pairs)
        if runs and agrees and not _starts(layout, row, runs[-1]):
            keys[-1] = tuple(old or new for new, old in pairs)
            runs[-1].append(row)
        else:
            runs.append([row])
            keys.append(key)
    by_key: dict[Hashable, list[Row]] = {}
    for number, (key, run) in enumerate(zip(keys, runs, strict=True)):
        by_key.setdefault(key if any(key) else number, []).extend(run)
    # A log that is sorted by player has each play's rows apart.
    is_scattered = 2 * sum(len(run) == 1 for run in runs) > len(runs)
    gathered = list(by_key.values())
    are_plays = not any(_repeats(layout, rows, "player") for rows in gathered)
    return gathered if is_scattered and are_plays and layout.find("player") else runs


def _starts(layout: LogLayout, row: Row, run: Sequence[Row]) -> bool:
    """A number or date that is written once, on a play's first row, starts one even if repeated."""
    role = "play" if layout.find("play") else "date"
    return bool(layout.cell(row, role) and not layout.cell(run[-1], role))


def _cut(layout: LogLayout, runs: Plays, mark: str) -> Plays:
    if mark == "columns":
        return runs
    if mark == "day":
        rows = tuple(row for run in runs for row in run)
        return _runs(LogLayout(layout.columns, rows), by_day=True)
    ends_before = _rule(layout, mark)
    plays: Plays = []
    for run in runs:
        plays.append([run[0]])
        for row in run[1:]:
            if ends_before(row, plays[-1]):
                plays.append([])
            plays[-1].append(row)
    return plays


def _rule(layout: LogLayout, mark: str) -> Callable[[Row, Sequence[Row]], bool]:
    """Whether a row starts another play, given the rows of the one so far."""

    def comes_again(role: str, row: Row, rows: Sequence[Row]) -> bool:
        return _repeats(layout, [*rows[-100:], row], role)

    rules: dict[str, Callable[[Row, Sequence[Row]], bool]] = {
        "blank-row": lambda row, rows: row.number > rows[-1].number + 1,
        "count": lambda _, rows: len(rows) >= (count_in(layout.cell(rows[0], "count")) or 100),
        "order": lambda row, rows: comes_again("order", row, rows),
        "place": lambda row, rows: _won(layout, row) and not _won(layout, rows[-1]),
        "name": lambda row, rows: comes_again("player", row, rows),
        "row": lambda *_: True,
    }
    return rules.get(mark) or (lambda _, rows: len(rows) >= int(mark))


def _repeats(layout: LogLayout, rows: Sequence[Row], role: str) -> bool:
    texts = [folded(text) for row in rows if (text := layout.cell(row, role))]
    # Several bots or guests may share a table.
    texts = [text for text in texts if text not in ("bot", "ai", "guest", "anonymous")]
    return len(set(texts)) < len(texts)


def _won(layout: LogLayout, row: Row) -> bool:
    said = layout.cell(row, "won") or layout.cell(row, "winner") or layout.cell(row, "outcome")
    return bool(yes_or_no(said)) or place_in(layout.cell(row, "place")) == 1


def _fault(layout: LogLayout, rows: Sequence[Row]) -> str:
    """Why these rows are unlikely to be one whole play."""
    if _repeats(layout, rows, "player"):
        return "name a player twice"
    if _repeats(layout, rows, "order") and not layout.find("team"):
        return "have a seat twice"
    if len(rows) > (count_in(layout.said(rows, "count")) or len(rows)):
        return "are more than the number of players"
    if len(rows) > MOST_UNNUMBERED and not layout.find("play"):
        return f"have {len(rows):,} players"
    winners = [row for row in rows if _won(layout, row)]
    sides = {layout.cell(r, "team") or layout.cell(r, "score") or r.number for r in winners}
    named = {text for row in rows if yes_or_no(text := layout.cell(row, "winner")) is None}
    if (len(sides) > 1 and len(winners) < len(rows)) or len(named - {""}) > 1:
        return "" if layout.find("play") or len(rows) < 4 else "have more than one winner"
    return ""


def _are_whole(layout: LogLayout, plays: Plays) -> bool:
    """Whether each has several players, and a winner if any has."""
    with_winners = {any(_won(layout, row) for row in rows) for rows in plays}
    return len(with_winners) == 1 and all(len(rows) > 1 for rows in plays)


def _sure_mark(layout: LogLayout, runs: Plays, marks: Sequence[str]) -> str:
    def are_sound(plays: Plays) -> bool:
        return not any(_fault(layout, rows) for rows in plays)

    names = {folded(layout.cell(row, "player")) for row in layout.rows}
    if layout.find("play"):
        return "columns" if are_sound(runs) and not _are_parts(layout, runs) else ""
    if not any(layout.find(role) for role in ("player", "order", "place")):
        # Scores of nobody in particular are a whole table's, unless each has its own side.
        is_one_side = layout.find("role") or layout.find("team")
        return "" if is_one_side and len(runs) < len(layout.rows) else "row"
    if layout.find("player") and len(names) == 1:
        return "row"
    for mark in ("blank-row", "count", "order", "columns", "place", "name"):
        if mark not in marks or not are_sound(plays := _cut(layout, runs, mark)):
            continue
        if mark == "name":
            # The same people again are a rematch. With others, the cut could be anywhere.
            is_sure = all(_are_rematches(layout, run) for run in runs)
        elif mark == "place":
            is_sure = all(_are_in_order(layout, rows) for rows in plays)
        else:
            is_sure = len(plays) > len(runs) or mark == "columns"
        if is_sure and not _are_parts(layout, plays):
            return mark
    return ""


def _are_parts(layout: LogLayout, plays: Plays) -> bool:
    """Whether players who lost to someone are mostly alone, as when each row has its own time."""
    alone = [rows[0] for rows in plays if len(rows) == 1]
    behind = (max(place_in(layout.cell(row, r)) or 1 for r in ("place", "order")) for row in alone)
    people = {layout.cell(row, "player") for row in alone}
    return 2 * len(alone) > len(plays) and len(people) > 1 and any(n > 1 for n in behind)


def _are_rematches(layout: LogLayout, run: list[Row]) -> bool:
    plays = _cut(layout, [run], "name")
    return len({frozenset(folded(layout.cell(r, "player")) for r in rows) for rows in plays}) == 1


def _are_in_order(layout: LogLayout, rows: Sequence[Row]) -> bool:
    places = [place_in(layout.cell(row, "place")) or 0 for row in rows]
    return places[0] == 1 and places == sorted(places) and places[-1] <= len(places)


def _by_likelihood(layout: LogLayout, runs: Plays, marks: Sequence[str]) -> list[str]:
    sample = [run[:240] for run in runs[:100]]

    def doubt(mark: str) -> tuple[float, bool]:
        plays = _cut(layout, sample, mark)
        odd = sum(bool(_fault(layout, rows)) or len(rows) == 1 for rows in plays)
        return odd / len(plays), not _are_whole(layout, plays)

    different: dict[tuple[int, ...], str] = {}
    for mark in sorted(marks, key=doubt):
        different.setdefault(tuple(map(len, _cut(layout, sample, mark))), mark)
    return list(different.values())


def _question(layout: LogLayout, runs: Plays, marks: Sequence[str]) -> MappingQuestion:
    text = "Each row may be one player, and nothing says for sure where a play ends"
    if odd := next((rows for rows in runs if _fault(layout, rows)), None):
        text += f": {rows_named([row.number for row in odd])} {_fault(layout, odd)}"
    answers = [
        MappingAnswer(
            f"{MARKS[mark]}: {len(_cut(layout, runs, mark)):,} in all", TableMapping(play_mark=mark)
        )
        for mark in dict.fromkeys([*marks[:4], "row"])
    ]
    return MappingQuestion(
        "play_mark", f"{text}. What marks one play?", (*_telling_columns(layout), *answers)
    )


def _telling_columns(layout: LogLayout) -> list[MappingAnswer]:
    """The designer's own columns that would make good plays, if they numbered them."""
    answers = []
    for column in layout.columns:
        if not column.role and any(map(column.text, layout.rows)):
            columns = [c._replace(role="table") if c is column else c for c in layout.columns]
            plays = _runs(tried := LogLayout(columns, layout.rows[:240]))
            if (
                len(plays) > 1
                and _are_whole(tried, plays[:-1])
                and not any(_fault(tried, rows) for rows in plays)
            ):
                choice = TableMapping(roles={column.name: "table"}, play_mark="columns")
                answers.append(MappingAnswer(f"The same {quoted(column.name)}", choice))
    return answers[:3]


def _how(layout: LogLayout, mark: str) -> str:
    ways = [quoted(layout.columns[place].name) for place in _marking(layout)]
    others = {
        "blank-row": "the empty rows",
        "count": "the number of players",
        "order": "where a seat comes again",
        "place": "each first place",
        "name": "where a name comes again",
    }
    if mark not in ("columns", "day"):
        ways.append(others.get(mark, f"counting {mark} rows"))
    return some_of(ways) if ways else "nothing"
