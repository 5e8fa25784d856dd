"""Covers, and what the holder of a pitch link may read."""

from django.http import HttpRequest

from designlab.designs.models import Attachment, Game
from designlab.pitch.covers import uploaded_cover
from designlab.web.access.versions import attachment_for


def cover_picture_for(request: HttpRequest, game: Game, key: str) -> Attachment:
    """Whoever may read a game sees its uploaded cover. Its cards' art is theirs as any file is."""
    cover = uploaded_cover(game)
    return cover if cover and cover.key == key else attachment_for(request, game, key)
