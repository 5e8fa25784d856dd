"""Groups, for pages of other topics: `{% load groups %}`."""

from django import template
from django.db.models import QuerySet

from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.groups.members import places_with_sizes
from designlab.groups.models import ShelfEntry
from designlab.groups.shelf import on_shelves, shelved_for

register = template.Library()
register.simple_tag(places_with_sizes)


@register.simple_tag
def shelves_holding(game: Game) -> QuerySet[ShelfEntry]:
    return on_shelves().filter(game=game).select_related("group").order_by("pk")


@register.simple_tag
def shelf_entries_for(user: User, game: Game) -> QuerySet[ShelfEntry]:
    return shelved_for(user.pk).filter(game=game).select_related("group").order_by("pk")
