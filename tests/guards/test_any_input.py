"""Whatever a reader is given, it reads it or refuses in a sentence. The examples are seeded."""

import io
import os
import re
import zipfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from designlab.designs.content import Content
from designlab.designs.diff import diff_content
from designlab.designs.reading import prepare_reading
from designlab.designs.sections import with_rules
from designlab.errors import Refusal
from designlab.formats import answers, dates, scores
from designlab.formats.cards import read_cards
from designlab.formats.cards.columns import read_quantity
from designlab.formats.feedback import read_feedback
from designlab.formats.pictures import FORMATS, clean_picture
from designlab.formats.plays import read_plays
from designlab.formats.rules import read_pasted_html, read_rules
from designlab.formats.spreadsheets import read_workbook
from designlab.formats.spreadsheets.displayed import displayed
from designlab.library.format import read_game, read_zip, write_game, write_zip
from designlab.library.format.files import read_folder
from designlab.playtests.importing.feedback import import_feedback
from designlab.playtests.importing.plays import import_plays
from designlab.simulations.experiments import sweep_values
from tests.formats import docx
from tests.formats.feedback.answers import CLASSROOM, GOOGLE_FORMS
from tests.formats.plays import logs
from tests.formats.workbooks import archive, ods, xlsx
from tests.guards.caps import capped
from tests.pictures import phone_photo, picture_bytes
from tests.web.access.world import World

ROOT = Path(__file__).parents[2]
EXAMPLES = [12, pytest.param(int(os.environ.get("EXAMPLES", 400)), marks=pytest.mark.slow)]

WITH_A_SHEET = "games/tide_pools/notebook"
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


MARKDOWN = (
    b"# Play\n\n1. Draw **{{n}}** [cards](#play)\n   - ![a](b)\n\n| a | b |\n|--|-:|\n| 1 | 2 |\n"
)
HTML = (
    b'<html><style>.c{font-weight:700}</style><h1>A</h1><p style="mso-list:l0 level1">'
    b'<span style="mso-list:Ignore">1.</span><span class="c">B</span></p><ol start="3"><li>C</ol>'
    b'<table><tr><td colspan="2">D<tr><td rowspan="2"><a href="http://a.test">E</a><td>F</table>'
)
WORD = docx.document(
    docx.paragraph("Play", "Heading1"),
    docx.paragraph("Draw", level=0),
    docx.table("ab", "cd"),
    docx.PICTURE,
    picture=picture_bytes(),
)
ODS = ods(
    '<t:table-row t:number-rows-repeated="2"><t:table-cell t:number-rows-spanned="2">'
    '<x:p>Moth<x:s x:c="2"/></x:p></t:table-cell>'
    '<t:table-cell t:number-columns-repeated="2" o:value="3"/></t:table-row>'
)
CARD_SAMPLES = sorted((ROOT / "tests/formats/cards/samples").glob("*.*[vtx]"))
PLAYS = damaged(logs.BG_STATS, logs.BOARD_GAME_GEEK, logs.SPREADSHEET) | tables(
    *("Date", "Version", "Players", "Scores", "Winner", "Minutes", "Rounds", "Notes", "Play"),
    *("Player", "Score", "Player 1", "Score 1", "Player 2", "Start", "End", "Seat", "Game"),
)
FEEDBACK = damaged(GOOGLE_FORMS, CLASSROOM.encode(), archive({"a.csv": GOOGLE_FORMS})) | tables(
    "Timestamp", "Name", "Version", "Was it fun?", "How long did it take to learn?", "Why?"
)


def show_and_diff(text):
    before = with_rules(Content(), MARKDOWN.decode())
    after = with_rules(before, text)
    return prepare_reading(after), diff_content(before, after)


def read_typed(text):
    readers = (answers.read_yes_no, answers.read_scale, answers.read_count, answers.read_minutes)
    for read in (*readers, scores.read_score, read_quantity):
        read(text)
    answers.read_choice(text, ["Too short", "Just right"])


READERS = {
    "cards": (
        lambda data: read_cards(read_workbook(data)).notices,
        damaged(*(path.read_bytes() for path in CARD_SAMPLES))
        | tables("Name", "Qty", "Text", "Cost", "#", ""),
    ),
    "workbooks": (
        lambda data: read_cards(read_workbook(data)).notices,
        damaged(ODS, xlsx(Cards=[["Name", "Qty"], ["Moth", 2.5]])),
    ),
    "rules": (
        lambda data: show_and_diff(read_rules(data).markdown),
        damaged(MARKDOWN, HTML, WORD, "PLAY\n\n• Draw\n  1) two\na\tb\nc\td\n".encode()),
    ),
    "typed rules": (lambda data: show_and_diff(data.decode(errors="replace")), damaged(MARKDOWN)),
    "pasted rules": (lambda data: read_pasted_html(data.decode(errors="replace")), damaged(HTML)),
    "plays": (read_plays, PLAYS),
    "feedback": (read_feedback, FEEDBACK),
    "pictures": (
        lambda data: clean_picture(data, "The file"),
        st.sampled_from([phone_photo(), *(picture_bytes((4, 3), kind=k) for k in FORMATS)]).flatmap(
            corrupted
        ),
    ),
    "typed values": (read_typed, TYPED),
    "dates": (dates.read_dates, st.lists(TYPED, max_size=3)),
    "sweeps": (sweep_values, TYPED),
    "number formats": (
        lambda pair: displayed(*pair),
        st.tuples(
            st.floats() | st.integers() | st.datetimes() | st.times() | st.timedeltas(),
            st.text('0#?.,%/E+-;[]"\\_*@$ ymdhsAMP<>=1', max_size=12),
        ),
    ),
}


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
        assert refusal is None or re.fullmatch(r"\S.* .*[.?][”)]?", refusal, re.DOTALL)

    reads_or_refuses()


@pytest.mark.parametrize("examples", EXAMPLES)
@pytest.mark.parametrize("name", READERS)
@pytest.mark.filterwarnings("ignore:::PIL")
def test_a_reader_reads_or_refuses(name, examples):
    check(*READERS[name], examples)


@pytest.mark.parametrize("examples", EXAMPLES[1:])
def test_plays_and_feedback_that_were_read_are_stored_or_refused(game, examples):
    check(lambda data: import_plays(game, read_plays(data).plays), PLAYS, examples)
    check(lambda data: import_feedback(game, read_feedback(data).reviews), FEEDBACK, examples)


@pytest.mark.parametrize("examples", EXAMPLES[1:])
def test_a_whole_game_is_read_or_refused(db, examples):
    world = World()
    games = damaged(write_zip(write_game(world.game)), write_zip(read_folder(ROOT / WITH_A_SHEET)))
    check(lambda data: read_game(read_zip(data, "The file"), world.owner), games, examples)
