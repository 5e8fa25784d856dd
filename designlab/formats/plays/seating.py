"""The players of one play, from the ways in which a spreadsheet can list them."""

import re
import unicodedata
from collections.abc import Sequence

from msgspec.structs import replace

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.plays.columns import LogLayout
from designlab.formats.plays.log import Player, are_one_side, labelled
from designlab.formats.spreadsheets import Row
from designlab.formats.spreadsheets.fillers import is_blank

_YES = re.compile(r"(?i)y|yes|true|1(?:[.,]0+)?|x|w|win|won|winner|victory|✓|✔")
_NO = re.compile(r"(?i)n|no|false|0(?:[.,]0+)?|l|loss|lost|lose|defeat")
_NAME_AND_SCORE = re.compile(r"(.+?)\s*(?:[:=]\s*|\()(-?\d[\d.+ ]*)\)?")
_NAME_THEN_SCORE = re.compile(r"(\D+?)\s*[ :=(]\s*(-?\d[\d.+ ]*)\)?")


def yes_or_no(text: str) -> bool | None:
    return True if _YES.fullmatch(text) else False if _NO.fullmatch(text) else None


def names_in(text: str) -> list[str]:
    parts = re.split(r"[,;/&+|\n](?![^(]*\))|\s(?:and|vs\.?)\s", text)
    return [" ".join(part.split()) for part in parts if part.strip()]


def players_of(layout: LogLayout, rows: Sequence[Row]) -> tuple[tuple[Player, ...], list[str]]:
    """With a remark for each cell that could not be given to a player."""
    row = rows[0]
    remarks: list[str]
    if layout.find("player") and (len(rows) > 1 or len(names_in(layout.cell(row, "player"))) == 1):
        players, remarks = [_on_own_row(layout, each) for each in rows], []
    else:
        players, remarks = _on_one_row(layout, row)
    count = re.match(r"\d{1,6}(?![-\d])", layout.cell(row, "count"))
    seats = max(int(count[0]) if count else 0, len(players))
    if seats > limits.PLAYTEST_SEATS:
        raise Refusal(
            f"Row {row.number} has {seats:,} players. The most is {limits.PLAYTEST_SEATS}."
        )
    players += [Player()] * (seats - len(players))
    winner = layout.cell(row, "winner")
    if winner and not _has_ticks(layout, rows):
        if named := _with_winners(players, winner):
            players = named
        else:
            remarks.append(labelled("Winner", winner))
    elif len(rows) == 1 and (together := _shared_result(layout, row)) is not None:
        players = [replace(player, winner=together) for player in players]
    if any(player.winner for player in players):
        players = [replace(player, winner=bool(player.winner)) for player in players]
    return tuple(players), remarks


def is_cooperative(layout: LogLayout, rows: Sequence[Row], players: Sequence[Player]) -> bool:
    """A column says so, or else the result is said of the whole table."""
    row = rows[0]
    said = yes_or_no(layout.cell(row, "cooperative"))
    if said is None:
        winner = layout.cell(row, "winner")
        is_one_row = bool(players) and len(rows) == 1
        is_shared = is_one_row and not winner and _shared_result(layout, row) is not None
        said = is_shared or bool(re.fullmatch(r"(?i)(the )?(players|game)", winner))
    return said and are_one_side(players)


def _has_ticks(layout: LogLayout, rows: Sequence[Row]) -> bool:
    return len(rows) > 1 and any(yes_or_no(layout.cell(row, "winner")) for row in rows)


def _shared_result(layout: LogLayout, row: Row) -> bool | None:
    """With no winner's name, "Won" or "Lost" is said of the whole table."""
    ending = layout.cell(row, "ending")
    return yes_or_no(layout.cell(row, "won") or (ending if len(ending) > 2 else ""))


def _on_own_row(layout: LogLayout, row: Row) -> Player:
    won = layout.cell(row, "won") or layout.cell(row, "winner") or layout.cell(row, "ending")
    name, score, role, team = (layout.cell(row, m) for m in ("player", "scores", "role", "team"))
    return Player(" ".join(name.split()), score, yes_or_no(won), role, team)


def _on_one_row(layout: LogLayout, row: Row) -> tuple[list[Player], list[str]]:
    listed = names_in(layout.cell(row, "players") or layout.cell(row, "player"))
    players = _in_numbered_columns(layout, row) or [_listed(name) for name in listed]
    if listed and not any(player.name for player in players):
        players += [Player()] * (len(listed) - len(players))
        players[: len(listed)] = [replace(p, name=n) for p, n in zip(players, listed, strict=False)]
    for column in layout.columns:
        if column.meaning == "person" and not is_blank(row.cells[column.place]):
            players = _with_score(players, column.name, row.cells[column.place])
    players, remarks = _with_opponents(players, layout.cell(row, "players")), []
    for part in ("role", "team"):
        words = [word.strip() for word in re.split(r"[,;\n]", layout.cell(row, part))]
        if len(words) == len(players) and any(words):
            players = [replace(p, **{part: word}) for p, word in zip(players, words, strict=True)]
        else:
            remarks.append(labelled(part.capitalize(), layout.cell(row, part)))
    if scores := layout.cell(row, "scores"):
        if scored := _with_scores(players, scores):
            return scored, remarks
        remarks.append(labelled("Scores", scores))
    return players, remarks


def _with_opponents(players: list[Player], listed: str) -> list[Player]:
    """Two teams are written as "Ann & Bo vs Cy & Di"."""
    groups = [names_in(group) for group in re.split(r"\svs\.?\s", listed)]
    teams = [f"Team {number}" for number, group in enumerate(groups, 1) for _ in group]
    if not 1 < len(groups) < len(teams) == len(players):
        return players
    return [replace(player, team=team) for player, team in zip(players, teams, strict=True)]


def _listed(text: str) -> Player:
    found = _NAME_AND_SCORE.fullmatch(text)
    return Player(found[1], found[2]) if found else Player(text)


def _in_numbered_columns(layout: LogLayout, row: Row) -> list[Player]:
    players = []
    for seat in range(1, max(column.seat for column in layout.columns) + 1):
        parts = ("name", "score", "won", "role", "team")
        name, score, won, role, team = (layout.cell(row, f"seat {part}", seat) for part in parts)
        players.append(Player(" ".join(name.split()), score, yes_or_no(won), role, team))
    while players and players[-1] == Player():
        players.pop()
    return players


def _with_score(players: list[Player], name: str, score: str) -> list[Player]:
    if name.casefold() not in (player.name.casefold() for player in players):
        return [*players, Player(name, score)]
    return [
        replace(player, score_text=score) if player.name.casefold() == name.casefold() else player
        for player in players
    ]


def _with_scores(players: list[Player], text: str) -> list[Player] | None:
    """From "Ann 12, Bo 9", or from "12, 9" when there is one score for each player."""
    separator = r"[;/|\n]|,\s" if re.search(r"[;/|\n]|,\s", text) else r",|(?<=\d)\s*[-\u2013]\s*"
    parts = [text] if len(players) == 1 else [part.strip() for part in re.split(separator, text)]
    named = [found for part in parts if (found := _NAME_THEN_SCORE.fullmatch(part))]
    if len(named) == len(parts):
        for found in named:
            players = _with_score(players, found[1], found[2])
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
    team = _folded(player.team)
    return {_folded(player.role), team, f"team {team}", f"{team} team"} - {""}


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".!")


def _with_winners(players: list[Player], text: str) -> list[Player] | None:
    """None unless everyone who is named as a winner is at the table."""
    everyone = bool(re.fullmatch(r"(?i)all|everyone|everybody|(the )?players", text))
    if everyone or re.fullmatch(r"(?i)nobody|no[ -]one|(the )?game", text):
        return [replace(player, winner=everyone) for player in players]
    names, seats = [_folded(player.name) for player in players], set()
    for name in map(_folded, names_in(re.sub(r"(?i)\(?\b(?:tied?|shared)\b[:)]?", "", text))):
        by_number = re.fullmatch(r"(?:player|seat|p)? ?(\d\d?)", name)
        if names.count(name) == 1:
            seats.add(names.index(name))
        elif members := [n for n, player in enumerate(players) if name in _sides_of(player)]:
            seats.update(members)
        elif by_number and 1 <= int(by_number[1]) <= len(players):
            seats.add(int(by_number[1]) - 1)
        else:
            return None
    return [replace(p, winner=n in seats) for n, p in enumerate(players)] if seats else None
