"""Whatever a reader is given, it reads it or refuses in a sentence. The examples are seeded."""

import os
from pathlib import Path

import pytest
from hypothesis import strategies as st

from designlab.designs.content import Content
from designlab.designs.diff import diff_content
from designlab.designs.rules.rulebook import prepare_reading
from designlab.designs.rules.sections import with_rules
from designlab.formats import answers, dates, scores
from designlab.formats.cards import read_cards
from designlab.formats.cards.columns import read_quantity
from designlab.formats.feedback import read_feedback
from designlab.formats.pictures import FORMATS, clean_picture
from designlab.formats.plays import read_plays
from designlab.formats.replies import read_replies
from designlab.formats.rules import read_pasted_html, read_rules
from designlab.formats.spreadsheets import read_workbook
from designlab.formats.spreadsheets.displayed import displayed
from designlab.library.format import read_game, read_zip, write_zip
from designlab.library.format.files import read_folder
from designlab.playtests.importing.feedback import import_feedback
from designlab.playtests.importing.plays import import_plays
from designlab.simulations.experiments import sweep_values
from tests.formats import docx
from tests.formats.feedback.answers import CLASSROOM, GOOGLE_FORMS
from tests.formats.plays import logs
from tests.formats.workbooks import archive, ods, xlsx
from tests.guards.damage import TYPED, check, corrupted, damaged, tables
from tests.pictures import phone_photo, picture_bytes
from tests.replies import play, written

ROOT = Path(__file__).parents[2]
EXAMPLES = [12, pytest.param(int(os.environ.get("EXAMPLES", 400)), marks=pytest.mark.slow)]

EXPORT = "tests/releases/0.1.0/game.zip"
WITH_A_SHEET = "games/samples/tide_pools/notebook"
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
FILES = ROOT / "tests/formats/files"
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


# Its library reads HEIF, but cannot write it.
PICTURES = [
    phone_photo(),
    (FILES / "on-its-side.heic").read_bytes(),
    *(picture_bytes((4, 3), kind=kind) for kind in FORMATS if kind != "HEIF"),
]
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
    "records and old workbooks": (
        lambda data: read_cards(read_workbook(data)).notices,
        damaged(*(path.read_bytes() for path in sorted(FILES.glob("cards-*")))),
    ),
    "documents": (
        read_rules,
        damaged(
            *((FILES / name).read_bytes() for name in ("rules-writer.odt", "rules-exported.pdf"))
        ),
    ),
    "rules": (
        lambda data: show_and_diff(read_rules(data).markdown),
        damaged(MARKDOWN, HTML, WORD, "PLAY\n\n• Draw\n  1) two\na\tb\nc\td\n".encode()),
    ),
    "typed rules": (lambda data: show_and_diff(data.decode(errors="replace")), damaged(MARKDOWN)),
    "pasted rules": (lambda data: read_pasted_html(data.decode(errors="replace")), damaged(HTML)),
    "plays": (read_plays, PLAYS),
    "replies": (read_replies, damaged(written({"plays": [play()]}).encode())),
    "feedback": (read_feedback, FEEDBACK),
    "pictures": (
        lambda data: clean_picture(data, "The file"),
        st.sampled_from(PICTURES).flatmap(corrupted),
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
def test_a_whole_game_is_read_or_refused(owner, examples):
    games = damaged((ROOT / EXPORT).read_bytes(), write_zip(read_folder(ROOT / WITH_A_SHEET)))
    check(lambda data: read_game(read_zip(data, "The file"), owner), games, examples)
