"""All that a pitch shows. Its page and its PDF are both drawn from this alone."""

import re
from typing import NamedTuple

from designlab import limits
from designlab.designs.box_facts import BoxFact, box_facts
from designlab.designs.content import CardList
from designlab.pitch.cover_drawing import Cover
from designlab.pitch.covers import cover_from
from designlab.pitch.models import PitchPage
from designlab.pitch.quotes import PitchQuote, as_quotes, picked, shortened
from designlab.pitch.record import TrackRecord, record_of_testing
from designlab.printing.orders import Order
from designlab.printing.setup import setup_of

# Of the game's own pitch, which heads the page. A longer one also stands in for a description.
_LINE_CHARACTERS = 300


class Component(NamedTuple):
    # Empty for one that was typed with no number before it.
    copies: str
    name: str


class ShownPitch(NamedTuple):
    title: str
    tagline: str
    credit: str
    description: str
    contact: str
    version: str
    cover: Cover
    facts: list[BoxFact]
    components: list[Component]
    record: TrackRecord
    quotes: list[PitchQuote]
    has_rules: bool
    has_cards: bool
    is_example: bool


def shown_pitch(page: PitchPage) -> ShownPitch:
    game, version = page.game, page.shown_version
    counted = [Component(f"{one.copies:,}", one.name) for one in counted_lists(page)]
    answers = picked(game).select_related("response__version")[: limits.PITCH_QUOTES]
    is_long = len(game.pitch) > _LINE_CHARACTERS
    long_pitch = shortened(game.pitch, limits.PITCH_CHARACTERS) if is_long else ""
    return ShownPitch(
        title=game.title,
        tagline=shortened(game.pitch, _LINE_CHARACTERS),
        credit=game.credit,
        description=page.description or long_pitch,
        contact=page.contact,
        version=version.label if version else "",
        cover=cover_of_pitch(page),
        facts=box_facts(game),
        components=[*counted, *map(_typed, filter(str.strip, page.other_components.splitlines()))],
        record=record_of_testing(game, version),
        quotes=as_quotes(game, answers),
        has_rules=offers(page, "rules"),
        has_cards=offers(page, "cards"),
        is_example=game.is_example,
    )


def cover_of_pitch(page: PitchPage) -> Cover:
    return cover_from(page.game, page.shown_version, page.lists_left_out)


def offers(page: PitchPage, kind: str) -> bool:
    """Whether it gives out the `rules`, or the `cards` to print."""
    if not (version := page.shown_version):
        return False
    if kind == "rules":
        return page.offers_rules and bool(version.content.rules.strip())
    return kind == "cards" and page.offers_cards and bool(counted_lists(page))


def order_for(page: PitchPage, kind: str) -> Order:
    paper = setup_of(page.game).paper
    if kind == "rules":
        return Order("rules", paper)
    return Order("cards", paper, without=tuple(map(str, page.lists_left_out)))


def counted_lists(page: PitchPage) -> list[CardList]:
    lists = page.shown_version.content.card_lists if page.shown_version else ()
    return [one for one in lists if one.copies and one.key not in page.lists_left_out]


def _typed(line: str) -> Component:
    """In "3 x 5 board" the number is a size."""
    counted = re.fullmatch(r"(\d{1,5})(?! ?[x×] *\d)(?: ?[x×])?\s+(\S.*)", line.strip())
    return Component(counted[1], counted[2]) if counted else Component("", line.strip())
