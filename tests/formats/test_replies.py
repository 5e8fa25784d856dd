import textwrap
from uuid import uuid4

import pytest

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.replies import PACK_MARK, is_reply, read_replies
from tests.replies import play, response, written

WORDS = 'It\'s *so* "tense" — 狐 🦊 <b>_really_</b> ~~~???>>>\n\\u0000' * 4
ABOUT = {"game": str(uuid4()), "version": str(uuid4()), "title": "Moths", "label": "1.0"}
DOCUMENT = ABOUT | {"plays": [play(notes=WORDS)], "responses": [response(about=1)]}
TEXT = written(DOCUMENT)
LINES = TEXT.splitlines()

CHATS = {
    "as it is": TEXT,
    "on one line": TEXT.replace("\n", " "),
    "wrapped anywhere": "\r\n".join(textwrap.wrap(TEXT, 17)),
    "quoted": textwrap.indent("\n".join(textwrap.wrap(TEXT, 30)), "> > "),
    "between words": f"Hi! “We loved it”, 3+4=7.\n```\n“{TEXT}”\n```\nSee you = Tuesday",
    "escaped for Markdown": "**" + TEXT.replace("+", "\\+").replace("=", "\\=") + "**",
    "with invisible breaks": "\u200b".join(TEXT),
    "in two messages": "\n".join([*LINES[:4], "[08/03/2025, 21:14] Ana Silva:", *LINES[4:]]),
    "without its first and last lines": "\n".join(LINES[1:-1]),
}


@pytest.mark.parametrize("text", CHATS.values(), ids=CHATS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_reply_survives_a_chat(text, encoding):
    (reply,), faults = read_replies(text.encode(encoding))
    assert (reply.plays[0].notes, faults) == (WORDS, [])


def test_several_are_read_together_and_a_broken_one_is_named():
    other = written(ABOUT | {"plays": [play(2)]})
    whole, faults = read_replies(f"{TEXT}\nand\n{TEXT[:300]}\nsorry: {other}".encode())
    assert [reply.plays[0].id[-1] for reply in whole] == ["1", "2"]
    assert [fault.partition(".")[0] for fault in faults] == [
        "Reply 2 of 3 is cut off: its end is missing"
    ]


def test_no_cut_loses_anything_unnoticed():
    for end in range(len("Designlab reply for"), len(TEXT) - len(LINES[-1]) - 1, 7):
        for part in (TEXT[:end], TEXT[max(end, len(LINES[0]) + 2) :]):
            whole, (fault,) = read_replies(part.encode())
            assert not whole
            assert "is cut off" in fault


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join(LINES[:3] + LINES[4:]), "part of its middle is missing"),
        ("\n".join(LINES[3:]), "its beginning is missing"),
        (TEXT.replace(LINES[4], LINES[4].swapcase()), "was changed on its way"),
        (written(DOCUMENT, edition=2), "from a newer Designlab"),
        (written(ABOUT | {"plays": [play(seats=[[""]] * 101)]}), "not written by a tester's pack"),
    ],
)
def test_a_fault_names_its_cause(text, cause):
    whole, (fault,) = read_replies(text.encode())
    assert not whole
    assert cause in fault


def test_the_pack_itself_is_told_from_its_reply():
    with pytest.raises(Refusal, match="the pack itself"):
        read_replies(b"<!doctype html>" + PACK_MARK)


def test_a_spreadsheet_that_speaks_of_replies_is_none():
    assert not is_reply(b"Date,Notes\n2025-03-08,Waiting for the Designlab reply for 1.0\n")


def test_null_characters_are_dropped():
    (reply,), _ = read_replies(written(ABOUT | {"plays": [play(notes="a\0b")]}).encode())
    assert reply.plays[0].notes == "ab"


def test_too_many_entries_are_refused():
    plays = [play(number) for number in range(limits.REPLY_ENTRIES + 1)]
    with pytest.raises(Refusal, match="at most 500 plays and responses"):
        read_replies(written(ABOUT | {"plays": plays}).encode())
