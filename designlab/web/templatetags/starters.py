"""The starter sheets, for any page that offers them: `{% load starters %}`."""

from django import template

from games.sheet.starters import STARTERS
from games.sheet.starters.catalogue import Starter

register = template.Library()


@register.simple_tag
def starter_groups() -> dict[str, list[Starter]]:
    return {
        "Start from a kind of game": [each for each in STARTERS.values() if not each.is_example],
        "Or from a whole example": [each for each in STARTERS.values() if each.is_example],
    }
