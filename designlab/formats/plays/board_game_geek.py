"""One page of BoardGameGeek's plays XML."""

import datetime
import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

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
)

REPEAT = "the entry repeats the one before, which alone has the players, result and length"


def read_board_game_geek(text: str, dates: str) -> PlayLog:
    if text.count("<") > limits.DOCUMENT_TAGS:
        raise Refusal(f"An XML file can have at most {limits.DOCUMENT_TAGS:,} tags.")
    try:
        root = fromstring(text)
    except (ParseError, DefusedXmlException) as error:
        raise Refusal("This XML is damaged or incomplete. Save the page again.") from error
    if root.tag != "plays":
        raise Refusal("This is not BoardGameGeek's plays XML. Check the user name in its address.")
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
    return PlayLog(tuple(play for each in dated for play in _plays(*each)), tuple(notices))


def _plays(entry: Element, day: datetime.date | None) -> list[Play]:
    """Copying one result into each repeat would count it many times over."""
    first = _play(entry, day)
    repeats = [
        Play(
            f"{first.key}/{number}", first.game, first.date, cautions=(REPEAT,), has_id=first.has_id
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
        key=f"bgg {entry.get('id') or (game, entry.get('date'), seating.players)}",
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
