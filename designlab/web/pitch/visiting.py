"""What the holder of a pitch link gets. None of it is cached, so all of it ends with the link."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from designlab.errors import Refusal
from designlab.pitch.cover_drawing import draw_cover, inks_of
from designlab.pitch.models import PitchPage
from designlab.pitch.one_page import pitch_pdf
from designlab.pitch.showing import ShownPitch, counted_lists, order_for, shown_pitch
from designlab.printing import jobs
from designlab.printing.setup import setup_of
from designlab.printing.version_faces import VersionFaces
from designlab.web import access
from designlab.web.addresses import public_address, reach_of
from designlab.web.cards.faces import pictures_at
from designlab.web.downloads import offer_as_file
from designlab.web.games.files import send_attachment, send_small_copy
from designlab.web.printing.files import send_print
from designlab.web.rules.reader import read_rules


@never_cache
@require_safe
def pitch(request: HttpRequest, token: str) -> HttpResponse:
    page = access.pitch_page_for(token)
    context = pitch_context(page, shown_pitch(page), "pitch_cover", token)
    return render(request, "pitch/page.html", context)


def pitch_context(page: PitchPage, shown: ShownPitch, route: str, first: str) -> dict[str, Any]:
    """The cover's pictures come from the `route` that takes `first` and a key."""
    cover = draw_cover(shown.cover, pictures_at(route, first))
    return {"page": page, "pitch": shown, "cover": mark_safe(cover), "inks": inks_of(shown.title)}


@never_cache
@require_safe
def pdf(request: HttpRequest, token: str) -> HttpResponse:
    return send_pdf(request, access.pitch_page_for(token), with_link=True)


def send_pdf(request: HttpRequest, page: PitchPage, *, with_link: bool) -> HttpResponse:
    """A local address is left off, since it would lead a publisher nowhere."""
    address = public_address(request, page.get_absolute_url()) if with_link and page.token else ""
    address = address if reach_of(address) == "anywhere" else ""
    data = pitch_pdf(shown_pitch(page), setup_of(page.game).paper.size, address)
    response = HttpResponse(data, "application/pdf")
    offer_as_file(response, f"{page.game.title} pitch.pdf")
    return response


@never_cache
@require_safe
def cover_picture(request: HttpRequest, token: str, key: str) -> HttpResponse:
    return send_small_copy(access.pitch_cover_for(token, key))


@never_cache
@require_safe
def rules(request: HttpRequest, token: str) -> HttpResponse:
    page, version = access.pitched_version_for(token, "rules")
    # The rules show the cards that they name, but only those that are given out.
    lists = counted_lists(page) if page.offers_cards else []
    faces = VersionFaces(version, replace(version.content, card_lists=tuple(lists)))
    reading = read_rules(version, pictures_at("pitch_picture", token), faces)
    context = {"page": page, "version": version, "reading": reading}
    return render(request, "pitch/rules.html", context)


@never_cache
@require_safe
def picture(request: HttpRequest, token: str, key: str) -> HttpResponseBase:
    _, version = access.pitched_version_for(token, "rules")
    return send_attachment(access.attachment_shown_by(version, key))


@never_cache
@require_safe
def print_file(request: HttpRequest, token: str, kind: str) -> HttpResponseBase:
    """A plain link, which a PDF can hold. It names no job, so no other print can be reached."""
    page, version = access.pitched_version_for(token, kind)
    jobs.give_up_on_lost_jobs()
    # A page that is waiting only looks, or a print that fails would be ordered for ever.
    if waited_for := request.GET.get("job", "").replace("\0", ""):
        job = version.print_jobs.filter(token=waited_for).first()
        if not job:
            return redirect(request.path)
    else:
        try:
            job = jobs.order_print(version, order_for(page, kind), None, by_team=False)
        except Refusal:
            # Its sentence is for the designer.
            job = None
        if job and job.state == job.State.DONE:
            return send_print(job)
    return render(request, "pitch/print.html", {"page": page, "job": job, "kind": kind})
