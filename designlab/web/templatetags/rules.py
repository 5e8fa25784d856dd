"""What the partials in templates/rules need."""

from django import template
from django.urls import reverse

from designlab.designs.models import Version
from designlab.designs.rules.placeholders import UnknownName, unknown_names
from designlab.designs.rules.rulebook import Rulebook, prepare_reading

register = template.Library()


@register.simple_tag
def reading_of(version: Version, route: str = "", token: str = "") -> Rulebook:
    """Holders of a link get pictures from the `route` that takes their token and a key."""
    name, first = (route, token) if route else ("attachment", version.game.slug)
    return prepare_reading(version.content, lambda key: reverse(name, args=[first, key]))


@register.simple_tag
def unknown_names_in(version: Version) -> list[UnknownName]:
    return unknown_names(version.content)
