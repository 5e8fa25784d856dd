"""One page of BoardGameGeek's plays XML."""

import datetime
import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring
from msgspec.structs import replace

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.answers import MOST_MINUTES
from designlab.formats.dates import read_dates
from designlab.formats.plays.log import (
    TOO_MANY_PLAYS,
    Play,
    Player,
    PlayLog,
    in_seat_order,
    labelled,
    without_winners,
)

REPEAT = "the entry repeats the one before, which alone has the players, result and length"
NEEDS_TOKEN = (
    "BoardGameGeek's API now answers only with a token: register for one at "
    "boardgamegeek.com/using_the_xml_api, and send it when you fetch the plays."
)
# All that its API sends to a request without a token.
UNAUTHORIZED = re.compile(r"(?:401\W+)?Unauthori[sz]ed\b.{0,200}", re.DOTALL)


def key_on_bgg(entry: object, repeat: int = 1) -> str:
    return f"bgg {entry}" if repeat == 1 else f"bgg {entry}/{repeat}"


def read_board_game_geek(text: str, dates: str) -> PlayLog:
    if text.count("<") > limits.DOCUMENT_TAGS:
        raise Refusal(f"An XML file can have at most {limits.DOCUMENT_TAGS:,} tags.")
    try:
        root = fromstring(text)
    except (ParseError, DefusedXmlException) as error:
        if re.match(r"(?i)<(!doctype )?html", text):
            raise Refusal(f"This is a web page, not plays XML. {NEEDS_TOKEN}") from error
        raise Refusal("This XML is damaged or incomplete. Save the page again.") from error
    if root.tag != "plays":
        raise Refusal(
            "This is not BoardGameGeek's plays XML. Check the user name in its address. "
            + NEEDS_TOKEN
        )
    entries = root.findall("play")
    if sum(_number(entry, "quantity") for entry in entries) > limits.IMPORTED_PLAYS:
        raise Refusal(TOO_MANY_PLAYS)
    notices = []
    if (total := _number(root, "total")) > len(entries):
        notices.append(
            f"This page has {len(entries):,} of {total:,} entries. Import the other pages too."
        )
    dated = zip(
        entries, read_dates([entry.get("date", "") for entry in entries], dates), strict=True
    )
    plays = [play for each in dated for play in _plays(*each)]
    return PlayLog(_with_solo_losses(plays), tuple(notices))


def _with_solo_losses(plays: list[Play]) -> tuple[Play, ...]:
    """People often list only themselves, so a lone player lost only a game that one has won."""
    won_alone = {play.game for play in plays if [one.winner for one in play.players] == [True]}

    def is_lost(play: Play) -> bool:
        counts = play.game in won_alone and not (play.is_abandoned or play.cautions)
        return counts and [player.winner for player in play.players] == [None]

    return tuple(
        replace(play, players=(replace(play.players[0], winner=False),)) if is_lost(play) else play
        for play in plays
    )


def _plays(entry: Element, day: datetime.date | None) -> list[Play]:
    """Copying one result into each repeat would count it many times over."""
    first = _play(entry, day)
    if _number(entry, "nowinstats"):
        first = without_winners(first, "BoardGameGeek was told not to count it in win statistics")
    repeats = [
        Play(
            f"{first.key}/{number}",
            first.game,
            first.date,
            is_abandoned=first.is_abandoned,
            cautions=(REPEAT,),
            has_id=first.has_id,
        )
        for number in range(2, _number(entry, "quantity") + 1)
    ]
    return [first, *repeats]


def _play(entry: Element, day: datetime.date | None) -> Play:
    listed, item = entry.findall("players/player"), entry.find("item")
    is_decided = any(_number(player, "win") for player in listed)
    seating = in_seat_order(
        [_player(player, is_decided) for player in listed],
        [player.get("startposition", "") for player in listed],
    )
    game, minutes = "" if item is None else item.get("name", "").strip(), _number(entry, "length")
    return Play(
        key=key_on_bgg(entry.get("id") or (game, entry.get("date"), seating.players)),
        game=game,
        date=day,
        minutes=minutes if 0 < minutes <= MOST_MINUTES else None,
        players=seating.players,
        is_abandoned=bool(_number(entry, "incomplete")),
        remarks=(entry.findtext("comments", "").strip(), labelled("Place", entry.get("location"))),
        cautions=seating.cautions,
        seat_order_known=seating.is_known,
        has_id=bool(entry.get("id")),
    )


def _player(player: Element, is_decided: bool) -> Player:
    name = player.get("name", "").strip() or player.get("username", "")
    return Player(
        name="" if name.casefold() == "anonymous player" else name,
        score_text=player.get("score", ""),
        winner=bool(_number(player, "win")) if is_decided else None,
        role=player.get("color", ""),
    )


def _number(element: Element, name: str) -> int:
    text = element.get(name, "").strip()
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else 0
