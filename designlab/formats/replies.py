"""The reply that a tester's pack gives back, as text that survives a chat.

`static/js/pack-reply.js` writes it. It is a header and JSON in base64, cut into pieces of one
length that each start with "=". Chats rewrap lines, add quotation marks and names between messages,
and take some marks for Markdown, so everything that is not such a piece is passed over.
"""

import base64
import datetime
import re
import string
import zlib
from typing import Annotated, Literal, NamedTuple
from uuid import UUID

import msgspec
from msgspec import Meta, Struct

from designlab import limits
from designlab.errors import Refusal

PACK_MARK = b'<meta name="generator" content="Designlab tester pack">'

_KEPT = (string.ascii_letters + string.digits + "+/=").encode()
_PASSED_OVER = bytes(set(range(256)) - set(_KEPT))
_START = b"=" + base64.b64encode(b"DesignlabReply:")
_PIECE = re.compile(rb"=([A-Za-z0-9+/]{48})")
_HEADER = re.compile(rb"DesignlabReply:(\d):([0-9a-f]{8}):(\d{9}):")
_FIRST_LINE, _LAST_LINE = b"Designlabreplyfor", b"EndoftheDesignlabreply"
_ASK_AGAIN = "Ask the tester to send it again, as a file if the chat shortens long messages."

EntryId = Annotated[str, Meta(pattern="^[0-9a-f]{16}$")]
# Seconds on the tester's clock, and higher after each change.
ChangedAt = Annotated[int, Meta(ge=0, lt=10**12)]
Name = Annotated[str, Meta(max_length=100)]


class RepliedSeat(Struct, frozen=True, array_like=True):
    name: Name = ""
    score: Name = ""
    won: bool = False


class RepliedPlay(Struct, frozen=True):
    """As it was typed: its tester is out of reach by the time that anything is found wrong."""

    id: EntryId
    at: ChangedAt
    date: str = ""
    seats: Annotated[tuple[RepliedSeat, ...], Meta(max_length=limits.PLAYTEST_SEATS)] = ()
    minutes: Name = ""
    together: Literal["", "won", "lost"] = ""
    winners: Literal["highest", "lowest", "ticked"] = "highest"
    in_order: bool = False
    abandoned: bool = False
    options: dict[str, str] = {}
    notes: str = ""


class RepliedAnswer(Struct, frozen=True, array_like=True):
    words: str = ""
    pick: Annotated[str, Meta(max_length=200)] = ""
    about: str = ""


class RepliedResponse(Struct, frozen=True):
    id: EntryId
    at: ChangedAt
    date: datetime.date
    form: Annotated[str, Meta(max_length=60)]
    answers: dict[str, RepliedAnswer]
    # The id of one of the reply's plays, and a place in its list of players, from 1.
    play: str = ""
    seat: int = 0
    name: Name = ""
    first_time: bool | None = None


class Reply(Struct, frozen=True):
    game: UUID
    version: UUID
    # As they were when the pack was made. They only serve to explain a refusal.
    title: str
    label: str
    plays: tuple[RepliedPlay, ...] = ()
    responses: tuple[RepliedResponse, ...] = ()
    # The designer's own questions as they were asked, each as `own_questions` stores it.
    questions: tuple[str, ...] = ()


class Replies(NamedTuple):
    whole: list[Reply]
    # Why each of the others cannot be read.
    faults: list[str]


def is_reply(data: bytes) -> bool:
    """Also for part of one, and for the pack itself, so that their refusals can name the cause."""
    squeezed = data.translate(None, _PASSED_OVER)
    if _START in squeezed or squeezed.startswith(_FIRST_LINE) or squeezed.endswith(_LAST_LINE):
        return True
    return PACK_MARK in data or bool(re.search(_PIECE.pattern + _LAST_LINE, squeezed))


def read_replies(data: bytes) -> Replies:
    if PACK_MARK in data:
        raise Refusal(
            "This is the pack itself, which holds no answers. Ask the tester to open it where "
            "they answered, and to send what its Send page gives them."
        )
    if not is_reply(data):
        raise Refusal("There is no reply here. One starts with the words “Designlab reply for”.")
    before, *starts = data.translate(None, _PASSED_OVER).split(_START)
    if len(starts) > limits.REPLY_ENTRIES:
        raise Refusal(f"Import at most {limits.REPLY_ENTRIES:,} replies at a time.")
    whole, faults = [], []
    for number, rest in enumerate(starts, 1):
        try:
            whole.append(_read(_START + rest))
        except Refusal as cause:
            which = f"Reply {number} of {len(starts)}" if len(starts) > 1 else "The reply"
            faults.append(f"{which} {cause}")
    if _LAST_LINE in before or any(rest.count(_LAST_LINE) > 1 for rest in starts):
        faults.append(f"A reply is cut off: its beginning is missing. {_ASK_AGAIN}")
    if not (whole or faults):
        faults.append(f"The reply is cut off: only its first line is here. {_ASK_AGAIN}")
    entries = {one.id for reply in whole for one in reply.plays + reply.responses}
    if len(entries) > limits.REPLY_ENTRIES:
        raise Refusal(f"Import at most {limits.REPLY_ENTRIES:,} plays and responses at a time.")
    return Replies(whole, faults)


def _read(squeezed: bytes) -> Reply:
    own, has_end, _ = squeezed.partition(_LAST_LINE)
    payload = base64.b64decode(b"".join(_PIECE.findall(own)))
    header = _HEADER.match(payload)
    if header and header[1] != b"1":
        raise Refusal("is from a newer Designlab. Upgrade this one, then import it.")
    document = payload[header.end() :][: int(header[3])] if header else b""
    if not header or len(document) < int(header[3]):
        part = "part of its middle" if has_end else "its end"
        raise Refusal(f"is cut off: {part} is missing. {_ASK_AGAIN}")
    if zlib.crc32(document) != int(header[2], 16):
        raise Refusal(f"was changed on its way here. {_ASK_AGAIN}")
    try:
        # A database cannot hold a null character.
        tidy = re.sub(rb"(\\\\)|\\u0000", lambda found: found[1] or b"", document)
        return msgspec.json.decode(tidy, type=Reply)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise Refusal(f"was not written by a tester's pack. {_ASK_AGAIN}") from None
