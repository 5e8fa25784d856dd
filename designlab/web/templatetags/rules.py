"""What the partials in templates/rules need, and the Cards tab's list of unknown codes."""

from django import template

from designlab.designs.cards.art import icons_of
from designlab.designs.content import CardList
from designlab.designs.models import Version
from designlab.designs.rules.placeholders import UnknownName, unknown_names
from designlab.designs.rules.rulebook import Rulebook
from designlab.printing.version_faces import VersionFaces
from designlab.web.cards.faces import pictures_at
from designlab.web.rules.reader import read_rules

register = template.Library()


@register.simple_tag
def reading_of(version: Version, route: str = "", token: str = "") -> Rulebook:
    """Holders of a link get pictures from the `route` that takes their token and a key."""
    name, first = (route, token) if route else ("attachment", version.game.slug)
    return read_rules(version, pictures_at(name, first))


@register.simple_tag
def unknown_names_in(version: Version) -> list[UnknownName]:
    return unknown_names(version.content)


@register.simple_tag
def unknown_codes_in(version: Version, card_list: CardList) -> list[str]:
    cells = (text for card in card_list.cards for text in (card.name, *card.cells.values()))
    # Most lists have none in any column, and need no look to say which columns are printed.
    if not icons_of(version.content).unknown_in("\n".join(cells)):
        return []
    faces = VersionFaces(version)
    return faces.icons.unknown_in("\n".join(faces.of(card).words for card in card_list.cards))
