"""The BG Stats app's JSON export and `.bgsplay` files. Other writers leave most fields out."""

import datetime
import re
from collections import Counter

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.answers import MOST_MINUTES
from designlab.formats.dates import read_dates
from designlab.formats.marks import time_in
from designlab.formats.plays.board_game_geek import key_on_bgg
from designlab.formats.plays.log import (
    TOO_MANY_PLAYS,
    Play,
    Player,
    PlayLog,
    are_one_side,
    in_seat_order,
    labelled,
    without_winners,
)

# A play's `scoringSetting` is 0 to follow its game. In real exports 1 to 4 are highest score,
# lowest score, no points and most rounds, and co-operative plays have 8 more.
COOPERATIVE_SCORING = 8
# `metaData` is JSON inside a string.
NON_PLAYER = re.compile(r'"isNpc"\s*:\s*(1|true)')


class _Marked(Struct, rename="camel", kw_only=True):
    is_npc: bool | None = None
    meta_data: object = None

    @property
    def is_non_player(self) -> bool:
        """An automated opponent, say, or a game master."""
        if isinstance(self.meta_data, dict):
            return bool(self.is_npc or self.meta_data.get("isNpc"))
        return bool(self.is_npc or NON_PLAYER.search(str(self.meta_data)))


class _Named(_Marked):
    """A game, a player or a location."""

    id: int
    name: str | None = None
    is_anonymous: bool | None = None
    cooperative: bool | None = None


class _Score(_Marked):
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
    # Of this play on BoardGameGeek, or 0.
    bgg_id: int | None = None
    game_ref_id: int | None = None
    location_ref_id: int | None = None
    play_date: str | None = None
    duration_min: float | None = None
    rounds: int | None = None
    ignored: bool | None = None
    uses_teams: bool | None = None
    scoring_setting: int | None = None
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
    days = read_dates([play.play_date or "" for play in file.plays], dates)
    export = _Export(file)
    return PlayLog(tuple(map(export.read, file.plays, days)))


def _by_id(listed: list[_Named]) -> Index:
    return {each.id: each for each in listed}


class _Export:
    def __init__(self, file: _File) -> None:
        self.games, self.people = _by_id(file.games), _by_id(file.players)
        self.places = _by_id(file.locations)
        self.on_bgg = Counter[int]()
        # People often log a co-operative game as one team. But a team with no winner may be a
        # play whose result nobody noted, so something else must show that it could be won.
        self.won_as_one_team = {
            play.game_ref_id
            for play in file.plays
            if _is_one_team(play) and all(score.winner for score in play.player_scores or ())
        }

    def read(self, play: _Play, day: datetime.date | None) -> Play:
        game, listed = self.games.get(play.game_ref_id, _UNKNOWN), play.player_scores or []
        scores = [score for score in listed if not self._is_non_player(score)]
        has_teams = bool(play.uses_teams) and len(set(map(_team, scores))) > 1
        is_together = self._is_together(play, game)
        # With no winner, the game itself won. Among rivals, nobody noted the result.
        is_decided = is_together or len(scores) == 1 or any(score.winner for score in listed)
        seating = in_seat_order(
            [_player(score, self.people, is_decided, has_teams) for score in scores],
            [str(score.start_position or score.seat_order or "") for score in scores],
            starters=[place for place, score in enumerate(scores) if score.start_player],
        )
        others = [_player(s, self.people, True, False) for s in listed if self._is_non_player(s)]
        own_key = (play.uuid or "").lower() or repr((game.name, play.play_date, seating.players))
        key, *other_keys = *self._key_on_bgg(play), own_key
        read = Play(
            key=key,
            other_keys=tuple(other_keys),
            game=(game.name or "").strip(),
            date=day,
            minutes=play.duration_min if 0 < (play.duration_min or 0) <= MOST_MINUTES else None,
            players=seating.players,
            # A game with a traitor is listed as co-operative too, and there only some win.
            is_cooperative=is_together and are_one_side(seating.players),
            measures={"rounds": play.rounds} if play.rounds else {},
            remarks=(
                play.comments or "",
                labelled("Board or variant", play.board),
                labelled("Place", self.places.get(play.location_ref_id, _UNKNOWN).name),
                labelled("Non-players", "; ".join(map(_in_words, others))),
            ),
            cautions=seating.cautions
            + ("a non-player is in the notes, not in a seat",) * bool(others),
            seat_order_known=seating.is_known,
            has_id=bool(play.uuid or play.bgg_id),
            mark=time_in(play.play_date or ""),
        )
        return _without_figures(read) if play.ignored else read

    def _is_non_player(self, score: _Score) -> bool:
        return score.is_non_player or self.people.get(score.player_ref_id, _UNKNOWN).is_non_player

    def _is_together(self, play: _Play, game: _Named) -> bool:
        if _is_one_team(play) and (game.cooperative or play.game_ref_id in self.won_as_one_team):
            return True
        setting = play.scoring_setting
        return setting > COOPERATIVE_SCORING if setting else bool(game.cooperative)

    def _key_on_bgg(self, play: _Play) -> list[str]:
        if not play.bgg_id:
            return []
        self.on_bgg[play.bgg_id] += 1
        return [key_on_bgg(play.bgg_id, self.on_bgg[play.bgg_id])]


def _is_one_team(play: _Play) -> bool:
    teams = [_team(score) for score in play.player_scores or ()]
    return bool(play.uses_teams) and len(teams) > 1 and set(teams) == {teams[0]} != {""}


def _without_figures(play: Play) -> Play:
    """A play that is to be ignored in statistics still took place, so only its figures go."""
    figures = [_in_words(player) for player in play.players if player.score_text]
    figures += [f"{count:g} {what}" for what, count in play.measures.items()]
    figures += [f"{play.minutes:g} minutes"] if play.minutes else []
    play = without_winners(play, "BG Stats was told to ignore it")
    return replace(
        play,
        players=tuple(replace(player, score_text="") for player in play.players),
        minutes=None,
        measures={},
        remarks=(*play.remarks, labelled("Also not counted", "; ".join(figures))),
        cautions=(
            "BG Stats was told to ignore it, so its result and length are only in the notes",
        ),
    )


def _in_words(player: Player) -> str:
    words = (
        player.name or player.role or "Unnamed",
        player.score_text,
        "(won)" * bool(player.winner),
    )
    return " ".join(filter(None, words))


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
