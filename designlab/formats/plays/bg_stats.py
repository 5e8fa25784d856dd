"""The BG Stats app's JSON export and `.bgsplay` files. Other writers leave most fields out."""

import datetime

import msgspec
from msgspec import Struct

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.answers import MOST_MINUTES
from designlab.formats.dates import read_dates
from designlab.formats.marks import time_in
from designlab.formats.plays.log import (
    TOO_MANY_PLAYS,
    Play,
    Player,
    PlayLog,
    are_one_side,
    in_seat_order,
    labelled,
)


class _Named(Struct, rename="camel"):
    """A game, a player or a location."""

    id: int
    name: str | None = None
    is_anonymous: bool | None = None
    cooperative: bool | None = None


class _Score(Struct, rename="camel"):
    player_ref_id: int | None = None
    anonymous_name: str | None = None
    score: str | int | float | None = None
    winner: bool | None = None
    role: str | None = None
    team: str | int | None = None
    team_role: str | None = None
    seat_order: int | None = None
    start_player: bool | None = None
    start_position: str | int | None = None


class _Play(Struct, rename="camel"):
    uuid: str | None = None
    game_ref_id: int | None = None
    location_ref_id: int | None = None
    play_date: str | None = None
    duration_min: float | None = None
    rounds: int | None = None
    ignored: bool | None = None
    uses_teams: bool | None = None
    board: str | None = None
    comments: str | None = None
    player_scores: list[_Score] | None = None


class _File(Struct):
    games: list[_Named]
    plays: list[_Play]
    players: list[_Named] = []
    locations: list[_Named] = []


_UNKNOWN = _Named(0)
Index = dict[int | None, _Named]


def read_bg_stats(text: str, dates: str) -> PlayLog:
    # Each play, and each of its seats, is an object.
    if text.count("{") > limits.DOCUMENT_TAGS:
        raise Refusal(TOO_MANY_PLAYS)
    try:
        file = msgspec.json.decode(text, type=_File, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"This JSON is not a BG Stats export: {error}.") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal("This JSON file is damaged or incomplete. Export it again.") from error
    if len(file.plays) > limits.IMPORTED_PLAYS:
        raise Refusal(TOO_MANY_PLAYS)
    games, people, places = map(_by_id, (file.games, file.players, file.locations))
    days = read_dates([play.play_date or "" for play in file.plays], dates)
    dated = zip(file.plays, days, strict=True)
    return PlayLog(tuple(_play(play, day, games, people, places) for play, day in dated))


def _by_id(listed: list[_Named]) -> Index:
    return {each.id: each for each in listed}


def _play(
    play: _Play, day: datetime.date | None, games: Index, people: Index, places: Index
) -> Play:
    game, scores = games.get(play.game_ref_id, _UNKNOWN), play.player_scores or []
    teams = {_team(score) for score in scores} if play.uses_teams else set()
    # People often log a co-operative game as one team.
    is_one_team = len(scores) > 1 and len(teams) == 1 and "" not in teams
    has_teams, is_together = len(teams) > 1, bool(game.cooperative or is_one_team)
    # With no winner, a co-operative game was lost. Of any other, nobody noted the result.
    is_decided = is_together or any(score.winner for score in scores)
    seating = in_seat_order(
        [_player(score, people, is_decided, has_teams) for score in scores],
        [str(score.start_position or score.seat_order or "") for score in scores],
        starters=[place for place, score in enumerate(scores) if score.start_player],
    )
    players, cautions = seating.players, seating.cautions
    remarks = [
        play.comments or "",
        labelled("Board or variant", play.board),
        labelled("Place", places.get(play.location_ref_id, _UNKNOWN).name),
    ]
    if play.ignored:
        remarks.append("Marked in BG Stats to be ignored in statistics.")
        cautions += ("BG Stats was told to ignore the result, but here it counts",)
    return Play(
        key=(play.uuid or "").lower() or repr((game.name, play.play_date, players)),
        game=(game.name or "").strip(),
        date=day,
        minutes=play.duration_min if 0 < (play.duration_min or 0) <= MOST_MINUTES else None,
        players=players,
        # A game with a traitor is listed as co-operative too, and there only some win.
        is_cooperative=is_together and are_one_side(players),
        measures={"rounds": play.rounds} if play.rounds else {},
        remarks=tuple(remarks),
        cautions=cautions,
        seat_order_known=seating.is_known,
        has_id=bool(play.uuid),
        mark=time_in(play.play_date or ""),
    )


def _player(score: _Score, people: Index, is_decided: bool, has_teams: bool) -> Player:
    person = people.get(score.player_ref_id, _UNKNOWN)
    return Player(
        name=(score.anonymous_name if person.is_anonymous else person.name) or "",
        score_text="" if score.score is None else str(score.score),
        winner=bool(score.winner) if is_decided else None,
        role=", ".join(dict.fromkeys(filter(None, (score.role, score.team_role)))),
        team=_team(score) if has_teams else "",
    )


def _team(score: _Score) -> str:
    team = "" if score.team is None else str(score.team)
    return f"Team {int(team) + 1}" if team.isdecimal() and len(team) < 4 else team
