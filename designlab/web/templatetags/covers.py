"""`{% load covers %}`: what the partials `games/_cover.html` and `_box_facts.html` need."""

from django import template
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe

from designlab.designs.box_facts import box_facts
from designlab.designs.models import Game
from designlab.pitch.cover_drawing import Cover, draw_cover

register = template.Library()
register.filter(box_facts)


@register.simple_tag
def cover_picture(game: Game, covers: dict[int, Cover]) -> SafeString:
    def address_of(key: str) -> str:
        return reverse("cover_picture", args=[game.slug, key])

    return mark_safe(draw_cover(covers[game.pk], address_of))
