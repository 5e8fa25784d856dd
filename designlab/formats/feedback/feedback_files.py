from collections.abc import Collection

from msgspec.structs import replace

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.archives import DAMAGE, ZIP_START, open_archive
from designlab.formats.contact_details import ADDRESS_LEFT_OUT, without_addresses
from designlab.formats.feedback.layouts import has_timestamps
from designlab.formats.feedback.reviews import TOO_MANY_RESPONSES, AsSent, Feedback, Review
from designlab.formats.feedback.roles import meaning_of
from designlab.formats.feedback.table import read_table
from designlab.formats.feedback.written import read_written
from designlab.formats.mapping import TableMapping
from designlab.formats.other_kinds import kind_by_start
from designlab.formats.spreadsheets import Workbook, Worksheet, read_workbook
from designlab.formats.spreadsheets.sheets import quoted
from designlab.formats.text import decode_text

GUESSED = TableMapping()
NOTHING_FOUND = (
    "No answers were found. Give a table with a question above each column, or a review with "
    "each question on a numbered line: “1. Was it fun?”"
)


def read_feedback(
    data: bytes,
    mapping: TableMapping = GUESSED,
    *,
    dates: str = "",
    keep: Collection[str] = (),
    encoding: str = "",
) -> Feedback:
    """Read by what it holds, whatever it is called. `dates` is one of `dates.ORDERS`.

    Contact and tracking details are left out, except in the columns whose headings are in `keep`.
    """
    data = _unzipped(data)
    if data.startswith(ZIP_START) or kind_by_start(data):
        feedback = _from_workbook(read_workbook(data), mapping, dates, keep)
    else:
        feedback = _from_text(data, mapping, encoding, dates, keep)
    if not (feedback.reviews or feedback.mapped):
        raise Refusal(NOTHING_FOUND)
    if len(feedback.reviews) > limits.IMPORTED_RESPONSES:
        raise Refusal(TOO_MANY_RESPONSES)
    kept = {key for key, heading in feedback.headings.items() if heading in feedback.private}
    reviews = tuple(_without_addresses(review, kept) for review in feedback.reviews)
    pairs = zip(reviews, feedback.reviews, strict=True)
    if count := sum(new is not old for new, old in pairs):
        notice = f"Responses from whose words an e-mail address was left out: {count:,}."
        return replace(feedback, reviews=reviews, notices=(*feedback.notices, notice))
    return feedback


def _without_addresses(review: Review, kept: Collection[str]) -> Review:
    """Our own export holds only what is stored already, and must read back the same."""
    answers = {
        key: said if key in kept else replace(said, text=without_addresses(said.text))
        for key, said in review.answers.items()
    }
    name = without_addresses(review.name).replace(ADDRESS_LEFT_OUT, "").strip(" <>(),")
    name = name if "@" in review.name else review.name
    if review.is_our_export or (name, answers) == (review.name, review.answers):
        return review
    as_sent = review.as_sent or AsSent(review.name, tuple(review.answers.values()))
    return replace(review, name=name, answers=answers, as_sent=as_sent)


def _from_text(
    data: bytes, mapping: TableMapping, encoding: str, dates: str, keep: Collection[str]
) -> Feedback:
    text, notices = decode_text(data, encoding)
    try:
        workbook = read_workbook(data, encoding)
    except Refusal:
        # Prose need not make a table.
        if (written := read_written(text, dates)).reviews:
            return replace(written, notices=notices)
        raise
    sheet = workbook.sheets[0]
    if sheet.is_a_list:
        return replace(read_written(text, dates), notices=notices)
    if mapping == GUESSED and not (has_timestamps(sheet) or _has_questions_down(sheet, text)):
        written = read_written(text, dates)
        has_header = len(sheet.rows) > 1 and len(sheet.rows[0].filled) > 1
        is_signed = bool(written.reviews) and text.lstrip().casefold().startswith("name:")
        is_plainly_written = len(written.headings) > 1 or len(written.reviews) > 1 or is_signed
        has_titles = len(sheet.rows) > 2 and sum(len(r.filled) > 1 for r in sheet.rows[1:3]) > 1
        if is_plainly_written or not (has_header or (has_titles and not written.reviews)):
            return replace(written, notices=notices)
    return _from_workbook(workbook, mapping, dates, keep)


def _has_questions_down(sheet: Worksheet, text: str) -> bool:
    """A question with cells after it, where a written review has one with its answer."""
    if sheet.rows[0].number == 0:
        return False
    least = 3 if "\t" in text or "  " in text else 2
    asking = [
        row for row in sheet.rows[:200] if meaning_of(row.cells[0]) and "? " not in row.cells[0]
    ]
    beside = sum(len(row.filled) >= least for row in asking if ":" not in row.cells[0])
    return 2 * beside > len(asking) > 0 and 2 * sum(len(r.filled) > 1 for r in sheet.rows) > len(
        sheet.rows
    )


def _from_workbook(
    workbook: Workbook, mapping: TableMapping, dates: str, keep: Collection[str]
) -> Feedback:
    sheet = max(workbook.sheets, key=lambda sheet: (has_timestamps(sheet), not sheet.hidden))
    feedback, notices = read_table(sheet, mapping, dates, keep), workbook.notices
    if len(workbook.sheets) > 1:
        notices += (f"Of {len(workbook.sheets)} sheets, only {quoted(sheet.name)} was read.",)
    return replace(feedback, notices=notices + feedback.notices)


def _unzipped(data: bytes) -> bytes:
    """Google Forms hands its CSV over in a zip. Anything else is left as it is."""
    try:
        archive = open_archive(data, "A file")
        (name,) = archive.namelist()
        with archive.open(name) as file:
            return file.read(limits.UPLOAD_BYTES + 1) if name.lower().endswith(".csv") else data
    except DAMAGE:
        return data
