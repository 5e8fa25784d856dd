"""Who is shown a version's headings and card names, to point at them in an answer."""

from django.http import HttpRequest

from designlab.playtests.occasions import Occasion, why_closed
from designlab.tables.models import SeatLink
from designlab.web import access


def may_see_names(request: HttpRequest, occasion: Occasion) -> bool:
    """Those who played the version, or may read it.

    Other links are handed to the players of one version. The game's code moves on to versions
    that its holder has never seen.
    """
    link, playtest, version, _ = occasion
    if not version:
        return False
    if access.level_of(request, link.game) >= access.Level.READER:
        return True
    if link.kind != link.Kind.GAME:
        return not why_closed(link, playtest)
    return SeatLink.objects.filter(
        token__in=request.session.get(access.SEAT_TOKENS, ()),
        is_claimed=True,
        table__playtest__version=version,
        table__started_at__isnull=False,
    ).exists()
