"""Print-and-play sheets and rulebooks."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from designlab import limits
from designlab.errors import Refusal
from designlab.printing.typeset import prose, sides
from designlab.printing.typeset.cards import Deck, Paper, Pictures, Printed, Progress, no_progress
from designlab.printing.typeset.fonts import missing_characters
from designlab.printing.typeset.imposition import Copy, PaperSide, impose
from designlab.printing.typeset.sizes import CARD_SIZES, PAPER_SIZES, PRINT_DPI
from designlab.printing.typeset.typesetting import Typesetter, typesetter

_BATCH = 50


def check_copies(decks: Sequence[Deck]) -> None:
    if (copies := sum(deck.copies for deck in decks)) > limits.PRINTED_COPIES:
        raise Refusal(
            f"That is {copies:,} copies, over the limit of {limits.PRINTED_COPIES:,} in one print "
            "job. Print fewer lists at a time, or lower the quantities."
        )


def count_sheets(decks: Sequence[Deck], paper: Paper) -> int:
    return sum(bool(page.cuts_x) for page in _lay_out(decks, paper)[1])


def make_pdf(
    title: str,
    paper: Paper,
    pictures: Pictures,
    *,
    text: prose.Node | None = None,
    decks: Sequence[Deck] = (),
    progress: Progress = no_progress,
) -> Printed:
    """Pages of text, if there is any, and then sheets of cards, if there are any."""
    check_copies(decks)
    shown, pages = _lay_out(decks, paper)
    with typesetter(pictures) as setter:
        drawn, overflowing = _draw(shown, paper, setter, progress)
        document: dict[str, Any] = {
            "title": title,
            "paper": paper,
            "page": PAPER_SIZES[paper.size][1:3],
            "text": text and prose.describe(text, setter),
            "sides": drawn,
            "sheets": pages,
        }
        done = setter.pdf("paper.typ", document, tags=not pages)
    notices = sides.notices_about(shown, overflowing, pictures)
    if text and (missing := missing_characters(text.words + title)):
        notices.append(sides.glyph_notice(missing, "in the text"))
    return Printed(done.files[0], notices, len(done.reported))


def _lay_out(decks: Sequence[Deck], paper: Paper) -> tuple[list[sides.Side], list[PaperSide]]:
    """Lists of one size share sheets."""
    numbers: dict[sides.Side, int] = {}
    by_size: dict[str, list[Copy]] = defaultdict(list)
    for deck in decks:
        for card in deck.wanted:
            front = numbers.setdefault(card, len(numbers))
            back = 0 if paper.backs == "none" else numbers.setdefault(deck.back, len(numbers))
            by_size[card.face.size] += [Copy(front, back)] * card.copies
    pages = [p for size, copies in by_size.items() for p in impose(copies, CARD_SIZES[size], paper)]
    return list(numbers), pages


def _draw(
    shown: Sequence[sides.Side], paper: Paper, setter: Typesetter, progress: Progress
) -> tuple[list[tuple[str, int]], set[int]]:
    """The file and page that hold each side, and which sides overflow."""
    drawn: list[tuple[str, int]] = []
    overflowing: set[int] = set()
    for start in range(0, len(shown), _BATCH):
        batch = [sides.describe(side, setter, PRINT_DPI) for side in shown[start : start + _BATCH]]
        done = setter.pdf("sides.typ", {"sides": batch, "low_ink": paper.low_ink})
        name = f"sides-{start}.pdf"
        (setter.folder / name).write_bytes(done.files[0])
        drawn += ((name, page) for page in range(1, len(batch) + 1))
        overflowing |= {start + number for number in done.reported}
        progress(len(drawn), len(shown))
    return drawn, overflowing
