"""Covers, and what the holder of a pitch link may read."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designlab.designs.binning import outside_bin
from designlab.designs.models import Attachment, Game, Version
from designlab.pitch.covers import uploaded_cover
from designlab.pitch.models import PitchPage
from designlab.pitch.showing import cover_of_pitch, offers
from designlab.web.access.versions import attachment_for


def cover_picture_for(request: HttpRequest, game: Game, key: str) -> Attachment:
    """Whoever may read a game sees its uploaded cover. Its cards' art is theirs as any file is."""
    cover = uploaded_cover(game)
    return cover if cover and cover.key == key else attachment_for(request, game, key)


def pitch_page_for(token: str) -> PitchPage:
    pages = PitchPage.objects.filter(outside_bin(PitchPage, across_games=True))
    return get_object_or_404(pages.select_related("game", "version"), token=token)


def pitched_version_for(token: str, kind: str) -> tuple[PitchPage, Version]:
    """The page and its one version, as long as it gives out that kind of file."""
    page = pitch_page_for(token)
    if not (page.shown_version and offers(page, kind)):
        raise Http404
    return page, page.shown_version


def pitch_cover_for(token: str, key: str) -> Attachment:
    page = pitch_page_for(token)
    pictures = page.game.attachments.filter(key__in=cover_of_pitch(page).pictures & {key})
    if picture := pictures.order_by("-is_cover").first():
        return picture
    raise Http404
