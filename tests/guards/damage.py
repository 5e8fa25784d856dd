"""Seeded, damaged input, and the check that a reader reads it or refuses in a sentence."""

import io
import re
import zipfile

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from designlab.errors import Refusal
from tests.formats.workbooks import archive
from tests.guards.caps import capped

ODD_PIECES = [
    *("", " ", "\n", "\r", "\t", ",", ";", '"', "'", "|", "\\", "\0", "\x1f", "\ufeff", "\u2028"),
    *("0", "-1", "1.5", "1e999", "nan", "inf", "9" * 30, "9" * 5000, "²", "½", "٣", "①", "1/0"),
    *("0000-00-00", "31/02/2025", "9999-12-31", "25:61", "%", "x", "h", " to ", "-", "+", ":", "."),
    *("null", "true", "[]", "{}", "[", "]", "(", ")", "{{", "}}", "\\u0000", "\\ud800", "&#0;"),
    *("<", ">", "</", "<table>", "<td>", "<li>", "<b>", "<img>", "# ", "- ", "> ", "*", "`", "---"),
    *(
        "Name",
        "Qty",
        "Total",
        "Date",
        "Player 1",
        "Score 1",
        "1. Why?",
        "İ",
        "ß",
        "灯",
        "Ã©",
        "a" * 600,
    ),
]
PIECES = st.sampled_from(ODD_PIECES) | st.text(max_size=4) | st.integers(0, 70).map(str)
TYPED = st.lists(PIECES, max_size=5).map("".join)
WORDS = re.compile(rb"(\w+|\W)")


@st.composite
def reworded(draw, data):
    """The text, with a few of its words or marks replaced or added to."""
    words = WORDS.findall(data) or [b""]
    for _ in range(draw(st.integers(1, 4))):
        place = draw(st.integers(0, len(words) - 1))
        words[place] = words[place] * draw(st.booleans()) + draw(PIECES).encode()
    return b"".join(words)


@st.composite
def corrupted(draw, data):
    data = bytearray(data)
    for _ in range(draw(st.integers(1, 4))):
        data[draw(st.integers(0, len(data) - 1))] = draw(st.integers(0, 255))
    return bytes(data[: draw(st.none() | st.integers(0, len(data)))])


@st.composite
def repacked(draw, data):
    """A sound zip, with one damaged member."""
    packed = zipfile.ZipFile(io.BytesIO(data))
    members = {name: packed.read(name) for name in packed.namelist()}
    name = draw(st.sampled_from([name for name in members if "theme" not in name]))
    return archive(members | {name: draw(reworded(members[name]))})


def damaged(*samples):
    near = [(repacked if s.startswith(b"PK") else reworded)(s) for s in samples]
    anything = st.binary() | st.lists(PIECES).map(lambda pieces: "".join(pieces).encode())
    return st.one_of(*near, st.sampled_from(samples).flatmap(corrupted), anything)


def tables(*headers):
    """Sound CSV with odd cells, under headers that the reader knows."""
    quoted = TYPED.map(lambda text: '"' + text.replace('"', '""') + '"')
    rows = st.lists(st.lists(quoted, min_size=1, max_size=6), min_size=1, max_size=4)
    header = st.lists(st.sampled_from(headers), min_size=1, max_size=6)
    return st.builds(lambda h, r: "\n".join(map(",".join, [h, *r])).encode(), header, rows)


def check(read, inputs, examples):
    seeded = settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )

    def attempt(value):
        try:
            with capped():
                read(value)
        except Refusal as refusal:
            return str(refusal)

    @seeded
    @given(inputs)
    def reads_or_refuses(value):
        refusal = attempt(value)
        assert refusal is None or re.fullmatch(r"\S.* .*[.?][”)]?", refusal, re.DOTALL), refusal

    reads_or_refuses()
