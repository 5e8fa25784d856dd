"""Feedback links, blind tests and forms."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Version
from designlab.playtests.feedback.link_subjects import Occasion, why_closed
from designlab.playtests.models import FeedbackLink, Questionnaire
from designlab.tables.models import SeatLink
from designlab.web.access.levels import Level, level_of
from designlab.web.access.tables import SEAT_TOKENS


def feedback_link_for(token: str) -> FeedbackLink:
    """One that takes no answers is still found, so that its page can say why."""
    links = FeedbackLink.objects.filter(outside_bin(Game, "game"))
    related = ("game", "playtest__version", "seat", "version")
    return get_object_or_404(links.select_related(*related), token=token)


def blind_test_for(token: str, *, or_closed: bool = False) -> tuple[FeedbackLink, Version]:
    """The link, and the one version that it lets its holder read until it is closed."""
    link = feedback_link_for(token)
    if not link.version:
        raise Http404
    if (link.closed_at or link.version.binned_at) and not or_closed:
        raise PermissionDenied("The designer has closed this test. Thank you for playing.")
    return link, link.version


def may_see_names(request: HttpRequest, occasion: Occasion) -> bool:
    """A version's headings and card names are for those who played it, or may read it.

    Other links are handed to the players of one version. The game's code moves on to versions
    that its holder has never seen.
    """
    link, playtest, version, _ = occasion
    if not version:
        return False
    if level_of(request, link.game) >= Level.READER:
        return True
    if link.kind != link.Kind.GAME:
        return not why_closed(link, playtest)
    return SeatLink.objects.filter(
        token__in=request.session.get(SEAT_TOKENS, ()),
        is_claimed=True,
        table__playtest__version=version,
        table__started_at__isnull=False,
    ).exists()


def may_change_form(request: HttpRequest, form: Questionnaire) -> bool:
    """Team-mates may use and copy a form. Only its author changes it."""
    return form.account_id == request.user.pk


def questionnaire_for(
    request: HttpRequest, form_id: int, *, or_binned: bool = False
) -> Questionnaire:
    form = get_object_or_404(Questionnaire.with_binned if or_binned else Questionnaire, pk=form_id)
    if not may_change_form(request, form):
        raise Http404
    return form
