"""What someone asks to have printed, and making that file."""

import hashlib
from collections.abc import Iterator
from typing import BinaryIO, Literal, NamedTuple
from zipfile import ZipFile

import msgspec
from msgspec import Struct

from designlab.designs.cards.art import icons_of
from designlab.designs.models import Version
from designlab.designs.rules.placeholders import PLACEHOLDER
from designlab.errors import Refusal
from designlab.formats.card_text import IconSet
from designlab.printing import texts
from designlab.printing.decks import PrintedList, pictures_of, printed_lists
from designlab.printing.kits import make_kit
from designlab.printing.setup import setup_of
from designlab.printing.typeset import archives
from designlab.printing.typeset.cards import Deck, Paper, Progress, no_progress
from designlab.printing.typeset.images import Camera
from designlab.printing.typeset.pdfs import check_copies, make_pdf
from designlab.printing.typeset.prose import Node

Kind = Literal["cards", "rules", "images", "tabletop-simulator", "screentop"]
_CODES_NAMED = 30


class Order(Struct, frozen=True):
    kind: Kind = "cards"
    paper: Paper = Paper()
    # The keys of the lists to leave out.
    without: tuple[str, ...] = ()
    # Where this site is reached, for files that refer back to it.
    site: str = ""
    # For a rulebook to end with.
    code: texts.Code | None = None
    # Whether an upgrade kit's box was printed before icons were drawn. None goes by the record.
    box_is_old: bool | None = None


class Outcome(NamedTuple):
    copies: int
    pages: int
    notices: list[str]


class PrintPlan(Struct, frozen=True):
    """All that goes into a file."""

    order: Order
    title: str
    decks: list[Deck]
    text: Node | None = None
    notices: list[str] = []
    # How many copies an upgrade kit takes out of the box.
    pulled: int = 0

    @property
    def copies(self) -> int:
        return sum(deck.copies for deck in self.decks)

    @property
    def digest(self) -> str:
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()

    @property
    def is_pdf(self) -> bool:
        return self.order.kind in ("cards", "rules")

    @property
    def file_name(self) -> str:
        is_kit = self.order.kind == "cards" and self.text
        what = "upgrade kit" if is_kit else self.order.kind.replace("-", " ")
        return f"{archives.file_name(self.title)} {what}.{'pdf' if self.is_pdf else 'zip'}"

    @property
    def is_quick(self) -> bool:
        """A second's work or so."""
        cards = [card for deck in self.decks for card in deck.wanted]
        nodes = list(self.text.walk()) if self.text else []
        pictures = len({card.face.art for card in cards}) + sum(n.kind == "image" for n in nodes)
        letters = sum(len(card.face.words) for card in cards)
        letters += len(self.text.words) // 3 if self.text else 0
        work = len(cards) + sum(card.copies for card in cards) / 20 + 10 * pictures + letters / 300
        return self.is_pdf and work + len(nodes) / 30 < 160


def plan(version: Version, order: Order, since: Version | None = None) -> PrintPlan:
    """Given `since`, the cards are an upgrade kit for a box that holds that version."""
    title = f"{version.game.title} {texts.name_of(version)}"
    if order.kind == "rules":
        if not version.content.rules.strip():
            raise Refusal(f"{title} has no rules to print.")
        book, icons = texts.rulebook(version, order.code), icons_of(version.content)
        codes = icons.unknown_in("\n".join(book.prose))
        return PrintPlan(order, title, [], book, list(_about_codes("the rules", codes)))
    setup = setup_of(version.game)

    def lists_of(each: Version, old: bool = False) -> list[PrintedList]:
        lists = printed_lists(each, setup.looks, old=old)
        return [one for one in lists if one.card_list.key not in order.without]

    lists = lists_of(version)
    decks, text, pulled = [each.deck for each in lists], None, 0
    notices = list(_notices(lists, icons_of(version.content)))
    if since:
        is_old = setup.has_old_box(since) if order.box_is_old is None else order.box_is_old
        backs = order.paper.backs != "none"
        kit = make_kit(lists_of(since, is_old), lists, backs=backs)
        if (
            is_old
            and (more := kit.copies - make_kit(lists_of(since), lists, backs=backs).copies) > 0
        ):
            notices.append(
                f"Your box of {texts.name_of(since)} is taken to be from before icons, emphasis "
                f"and corner numbers were drawn. Cards in the kit only for that reason: {more:,}."
            )
        decks, text, pulled = kit.decks, texts.kit_instructions(kit, since, version), kit.pulled
    elif not any(deck.copies for deck in decks):
        raise Refusal(f"{title} has no cards to print.")
    check_copies(decks)
    return PrintPlan(order, title, decks, text, notices, pulled)


def produce(
    plan: PrintPlan,
    version: Version,
    file: BinaryIO,
    progress: Progress = no_progress,
    home: str = "",
) -> Outcome:
    """`home` is the address under which the file's images will be served."""
    pictures, decks, copies = pictures_of(version.game), plan.decks, plan.copies
    if plan.is_pdf:
        paper = plan.order.paper
        done = make_pdf(plan.title, paper, pictures, text=plan.text, decks=decks, progress=progress)
        file.write(done.data)
        return Outcome(copies, done.pages, done.notices + plan.notices)
    camera = Camera(pictures, sum(len(deck.wanted) + 1 for deck in decks), progress)
    with ZipFile(file, "w") as archive:
        if plan.order.kind == "images":
            archives.write_card_images(archive, decks, camera)
        elif plan.order.kind == "screentop":
            archives.write_screentop(archive, decks, camera)
        else:
            archives.write_tabletop_simulator(archive, decks, camera, plan.title, home)
    return Outcome(copies, 0, camera.notices + plan.notices)


def _notices(lists: list[PrintedList], icons: IconSet) -> Iterator[str]:
    for card_list, look, deck in lists:
        if hidden := [column for column in look.columns("hidden") if column in card_list.columns]:
            yield f"Columns of {deck.name} that are not printed: {', '.join(hidden)}."
        named = (any(map(row.cells.get, look.columns("art"))) for row in card_list.cards)
        cards = zip(named, deck.cards, strict=True)
        if bare := sum(names_art and not card.face.art for names_art, card in cards):
            yield f"Cards of {deck.name} that name a picture which is not uploaded: {bare:,}."
        unknown = {name for card in deck.wanted for name in PLACEHOLDER.findall(card.face.words)}
        if unknown:
            names = ", ".join(f"{{{{{name}}}}}" for name in sorted(unknown))
            yield f"In {deck.name}, these name no parameter and are printed as typed: {names}."
        codes = icons.unknown_in("\n".join(card.face.words for card in deck.wanted))
        yield from _about_codes(deck.name, codes)


def _about_codes(where: str, codes: list[str]) -> Iterator[str]:
    if codes:
        named = ", ".join(codes[:_CODES_NAMED]) + (" and others" * (len(codes) > _CODES_NAMED))
        yield f"In {where}, these name no icon and are printed as typed: {named}."
