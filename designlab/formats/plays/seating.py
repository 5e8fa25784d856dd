"""The players of one play, from the ways in which a spreadsheet can list them."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.mapping.header_words import plain
from designlab.formats.plays.cells import (
    count_in,
    folded,
    names_in,
    number_in,
    numbers_in,
    place_in,
    seat_in,
    yes_or_no,
)
from designlab.formats.plays.columns import LogColumn, LogLayout
from designlab.formats.plays.log import Player, are_one_side, labelled
from designlab.formats.plays.roles import NAMING, OF_A_PLAYER
from designlab.formats.spreadsheets import Row

_NAME_AND_SCORE = re.compile(r"(.+?)\s*(?:[:=]\s*|\()(-?\d[\d.+ ]*)\)?")
_NAME_THEN_SCORE = re.compile(r"(\D+?)\s*[ :=(]\s*(-?\d[\d.+ ]*)\)?")
_RANGE = re.compile(r"\d+ ?(?:[-\u2013]|to|or) ?\d+\D{0,8}")
_COUNT_THEN_NAMES = re.compile(r"(\d\d?) ?(?:p|players)? ?(?:[:(]|- )([^()]+)\)?")


def players_of(layout: LogLayout, rows: Sequence[Row]) -> tuple[tuple[Player, ...], list[str]]:
    """With a remark for each cell that could not be given to a player."""
    row = rows[0]
    remarks: list[str] = []
    if layout.find("player") or len(rows) > 1:
        columns = [c for c in layout.columns if not c.seat and c.role in ("player", *OF_A_PLAYER)]
        players = [_on_own_row(layout, columns, each, remarks) for each in rows]
        if [player.name for player in players] == [str(n + 1) for n in range(len(players))]:
            players = [replace(player, name="") for player in players]
    else:
        players = _on_one_row(layout, row, remarks)
    seats = max(_count(layout, rows, remarks), len(players))
    if seats > limits.PLAYTEST_SEATS:
        raise Refusal(
            f"Row {row.number} has {seats:,} players. The most is {limits.PLAYTEST_SEATS}."
        )
    players += [Player()] * (seats - len(players))
    winner = layout.said(rows, "winner")
    if winner and not _has_ticks(layout, rows):
        if named := _with_winners(players, winner):
            players = named
        else:
            remarks.append(labelled("Winner", winner))
    elif named := _with_winners_of_outcome(players, layout.said(rows, "outcome")):
        players = named
    elif len(rows) == 1 and (together := _shared_result(layout, row)) is not None:
        players = [replace(player, winner=together) for player in players]
    if any(player.winner for player in players):
        players = [replace(player, winner=bool(player.winner)) for player in players]
    elif [player.winner for player in players] == [False, None] and _has_opponent(layout):
        players[1] = replace(players[1], winner=True)
    return tuple(players), remarks


def is_cooperative(layout: LogLayout, rows: Sequence[Row], players: Sequence[Player]) -> bool:
    """A column says so, or else the result is said of the whole table."""
    said = yes_or_no(layout.said(rows, "co-op"))
    if said is None:
        winner = layout.said(rows, "winner")
        is_one_row = bool(players) and len(rows) == 1
        is_shared = is_one_row and not winner and _shared_result(layout, rows[0]) is not None
        said = is_shared or bool(re.fullmatch(r"(?i)(the )?(players|game)", winner))
    return said and are_one_side(players)


def _count(layout: LogLayout, rows: Sequence[Row], remarks: list[str]) -> int:
    listed = layout.cell(rows[0], "players")
    text = layout.said(rows, "count") or (listed if _RANGE.fullmatch(listed) else "")
    if found := re.match(r"\d{1,6}(?![-\u2013\d])", text):
        return int(found[0])
    if text.casefold() == "solo":
        return 1
    if text and text != _list_of_names(layout, rows[0]):
        remarks.append(labelled("Number of players", text))
    return 0


def _list_of_names(layout: LogLayout, row: Row) -> str:
    """A column of counts may have names in a few cells, as one of names may have counts."""
    count = layout.cell(row, "count")
    has_names = len(names_in(count)) > 1 or _COUNT_THEN_NAMES.fullmatch(count)
    listed = layout.cell(row, "players") or (count if has_names else "")
    return "" if _RANGE.fullmatch(listed) else listed


def _has_opponent(layout: LogLayout) -> bool:
    return any(column.heading.meaning == "opponent" for column in layout.all("player", 2))


def _has_ticks(layout: LogLayout, rows: Sequence[Row]) -> bool:
    cells = [layout.cell(row, "winner") for row in rows]
    # The same 1 on every row is the number of the player who won.
    return len(rows) > 1 and any(map(yes_or_no, cells)) and set(cells) != {"1"}


def _shared_result(layout: LogLayout, row: Row) -> bool | None:
    """With no winner's name, "Won" or "Lost" is said of the whole table."""
    ending = layout.cell(row, "outcome")
    return yes_or_no(layout.cell(row, "won") or (ending if len(ending) > 2 else ""))


def _on_own_row(
    layout: LogLayout, columns: Sequence[LogColumn], row: Row, remarks: list[str]
) -> Player:
    player = _described(Player(), columns, row, remarks)
    said = yes_or_no(layout.cell(row, "winner") or layout.cell(row, "outcome"))
    return replace(player, winner=said) if player.winner is None else player


def _described(
    player: Player, columns: Sequence[LogColumn], row: Row, remarks: list[str]
) -> Player:
    """With what these columns, which are all about this one player, say."""
    done = set()
    for column in columns:
        if text := column.text(row):
            part = column.measure if column.role == "number" else column.role
            told = None if part in done else _told(player, column, text)
            if told is None:
                remarks.append(labelled(column.name, f"{player.name} {text}"))
            player = told or player
            done.add(part)
    return player


def _told(player: Player, column: LogColumn, text: str) -> Player | None:
    match column.role:
        case "player" | "finisher":
            if column.seat and (found := _NAME_AND_SCORE.fullmatch(text)) and "," not in text:
                return replace(player, name=found[1], score_text=player.score_text or found[2])
            is_an_id = column.heading.meaning == "player id" and text.isdecimal()
            return replace(player, name=f"Player {text}" if is_an_id else " ".join(text.split()))
        case "score":
            return replace(player, score_text=text)
        case "role" | "team":
            return replace(player, **{column.role: text})
        case "present" if column.person and yes_or_no(text) is not None:
            return player
        case "won" if (won := yes_or_no(text)) is not None:
            return replace(player, winner=won)
        case "place" if place := place_in(text):
            won = place == 1 if player.winner is None else player.winner
            return replace(player, winner=won, counts=(*player.counts, ("place", float(place))))
        case "number" if (number := number_in(text)) is not None:
            return replace(player, counts=(*player.counts, (column.measure, number)))
    return None


def _on_one_row(layout: LogLayout, row: Row, remarks: list[str]) -> list[Player]:
    listed = _list_of_names(layout, row)
    players = _with_opponents(_in_own_columns(layout, row, _listed(listed), remarks), listed)
    for column in layout.columns:
        if column.role in OF_A_PLAYER and not column.seat and (text := column.text(row)):
            if column.role == "won":
                continue
            if told := _shared_out(players, column, text):
                players = told
            else:
                label = "Scores" if column.role == "score" else column.role.capitalize()
                remarks.append(labelled(column.name if column.role == "number" else label, text))
    return players


def _shared_out(players: list[Player], column: LogColumn, text: str) -> list[Player] | None:
    """From one cell with something for each player, in order."""
    if column.role == "score":
        return _with_scores(players, text)
    parts = [part.strip() for part in re.split(r"[,;\n]", text)]
    if column.role == "number" and numbers_in(text):
        parts = [part.strip() for part in re.split(r"[;/]|, ", text)]
    if len(parts) != len(players):
        return None
    told = [_told(p, column, part) if part else p for p, part in zip(players, parts, strict=True)]
    return None if None in told else [player for player in told if player]


def _listed(text: str) -> list[Player]:
    """A count among the names stands for that many players with none."""
    least = 0
    if (found := _COUNT_THEN_NAMES.fullmatch(text)) and not found[2].strip().isdecimal():
        least, text = int(found[1]), found[2]
    parts, players = names_in(text), []
    are_ids = len(parts) > 1 and all(part.isdecimal() for part in parts)
    for part in parts:
        if not are_ids and (count := count_in(part)) is not None:
            players += [Player()] * min(count, limits.PLAYTEST_SEATS + 1)
        elif found := _NAME_AND_SCORE.fullmatch(part):
            players.append(Player(found[1], found[2]))
        else:
            players.append(Player(part))
    return players + [Player()] * (least - len(players))


def _with_opponents(players: list[Player], listed: str) -> list[Player]:
    """Two teams are written as "Ann & Bo vs Cy & Di"."""
    groups = [names_in(group) for group in re.split(r"\svs\.?\s", listed)]
    teams = [f"Team {number}" for number, group in enumerate(groups, 1) for _ in group]
    if not 1 < len(groups) < len(teams) == len(players):
        return players
    return [replace(player, team=team) for player, team in zip(players, teams, strict=True)]


def _in_own_columns(
    layout: LogLayout, row: Row, listed: list[Player], remarks: list[str]
) -> list[Player]:
    """Those of the numbered seats, and of the people who head columns."""
    seated: list[Player] = []
    people = []
    for seat, columns in layout.seats.items():
        player = _described(Player(columns[0].person), columns, row, remarks)
        if columns[0].person:
            is_ticked = bool(yes_or_no(layout.cell(row, "present", seat)))
            people += [player] * (is_ticked or player != Player(player.name))
            continue
        seated += [Player()] * (seat - 1 - len(seated))
        naming = next((column for column in columns if column.role in NAMING), None)
        if naming and naming.role == "finisher" and player.name:
            player = replace(player, winner=seat == 1)
        if naming and naming.heading.meaning == "side" and player.name:
            player = replace(player, team=naming.name)
        if naming and player.name and not player.role and naming.name in layout.sides:
            player = replace(player, role=naming.name)
            if len(members := names_in(player.name)) > 1:
                seated += [replace(player, name=name, team=naming.name) for name in members]
                continue
        is_a_side = naming and (naming.role == "finisher" or naming.heading.meaning == "side")
        names = names_in(player.name) if is_a_side else []
        seated += [replace(player, name=name) for name in names] or [player]
    if layout.sides:
        # A side that nobody played is no empty seat.
        seated = [player for player in seated if player != Player()]
    while seated and seated[-1] == Player():
        seated.pop()
    if not any(player.name for player in seated):
        seated += [Player()] * (len(listed) - len(seated))
        for place, one in enumerate(listed):
            score = seated[place].score_text or one.score_text
            seated[place] = replace(seated[place], name=one.name, score_text=score)
    for person in people:
        seated = _with_person(seated, person)
    return seated


def _with_person(players: list[Player], person: Player) -> list[Player]:
    names = [plain(player.name) or player.name for player in players]
    if (name := plain(person.name) or person.name) not in names and "" not in names:
        return [*players, person]
    place = names.index(name if name in names else "")
    one = players[place]
    told = {part: getattr(person, part) for part in ("score_text", "winner", "role", "team")}
    told = {part: said for part, said in told.items() if said not in ("", None)}
    one = replace(one, name=one.name or person.name, counts=one.counts + person.counts, **told)
    return [*players[:place], one, *players[place + 1 :]]


def _with_scores(players: list[Player], text: str) -> list[Player] | None:
    """From "Ann 12, Bo 9", or from "12, 9" when there is one score for each player."""
    marked = r"[;/|\n、]|,\s"
    separator = marked if re.search(marked, text) else r",|(?<=\d)\s*[-:\u2013]\s*"
    parts = [text] if len(players) == 1 else [part.strip() for part in re.split(separator, text)]
    named = [found for part in parts if (found := _NAME_THEN_SCORE.fullmatch(part))]
    if len(named) == len(parts):
        for found in named:
            players = _with_person(players, Player(found[1], found[2]))
        return players
    if len(parts) == 1 and len(players) != 1:
        parts = text.split()
    if not players and len(parts) > 1:
        players = [Player()] * len(parts)
    teams = list(dict.fromkeys(player.team for player in players))
    if len(parts) == len(teams) < len(players) and all(teams):
        parts = [parts[teams.index(player.team)] for player in players]
    if len(parts) != len(players):
        return None
    return [replace(player, score_text=part) for player, part in zip(players, parts, strict=True)]


def _sides_of(player: Player) -> set[str]:
    """What a winner can be called, other than by name."""
    team = folded(player.team)
    short = team.removeprefix("team ")
    return {folded(player.role), team, short, f"team {team}", f"{team} team"} - {""}


def _with_winners(players: list[Player], text: str) -> list[Player] | None:
    """None unless everyone who is named as a winner is at the table."""
    everyone = bool(re.fullmatch(r"(?i)all|everyone|everybody|(the )?players", text))
    if everyone or re.fullmatch(r"(?i)nobody|no[ -]one|(the )?game", text):
        return [replace(player, winner=everyone) for player in players]
    names, seats = [folded(player.name) for player in players], set()
    if names.count(folded(text)) == 1:
        return [replace(player, winner=folded(player.name) == folded(text)) for player in players]
    for name in map(
        folded, names_in(re.sub(r"(?i)\(?\b(?:tied?|shared|wins?|won)\b[:)]?", "", text))
    ):
        if known := next((one for one in (name, f"player {name}") if names.count(one) == 1), ""):
            seats.add(names.index(known))
        elif members := [n for n, player in enumerate(players) if name in _sides_of(player)]:
            seats.update(members)
        elif (seat := seat_in(name)) and seat <= len(players):
            seats.add(seat - 1)
        else:
            return None
    return [replace(p, winner=n in seats) for n, p in enumerate(players)] if seats else None


def _with_winners_of_outcome(players: list[Player], outcome: str) -> list[Player] | None:
    """From "Red wins", unless another column has said who did."""
    found = re.fullmatch(r"(?i)(.+) (?:wins?|won)[.!]?", outcome)
    is_open = all(player.winner is None for player in players)
    return _with_winners(players, found[1]) if found and is_open else None
