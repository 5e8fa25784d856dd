"""What the partials in templates/offline need when other pages include them."""

from django import template

from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.offline.marks import games_kept_offline
from designlab.web.offline.entries import account_key

register = template.Library()

register.filter(account_key)


@register.simple_tag
def is_kept_offline(user: User, game: Game) -> bool:
    return games_kept_offline(user).filter(pk=game.pk).exists()
