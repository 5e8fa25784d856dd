"""Every form counts once: its repeat gets the answer that the first sending got.

A page's CSRF token is masked afresh each time that the page is drawn. So two posts with the same
token, address and contents are one form sent twice: by a second tap, a reload, or a retry after a
lost connection.
"""

import hashlib
import json
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.urls import is_valid_path
from django.utils.crypto import salted_hmac

from designlab.locks import one_request_at_a_time
from designlab.web.edits import OPENED, SENT_BEFORE, fingerprints
from designlab.web.middleware import Handler

# Names the receipt of the last act whose answer reached this browser.
LAST_ACT = "designlab_last_act"
# The same tap can be meant twice at a table, whose moves name the turn that they belong to.
COUNT_FOR_THEMSELVES = {"table", "seat", "shared_screen"}


class Receipt(NamedTuple):
    answer: HttpResponse
    # The CSRF cookies of the browser that sent it. Signing in gives it a new one.
    senders: set[str]


def counted_once(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return get_response(request)
        key = _key_of(request)
        # Going back to send an old form, after doing something else, is meant as a new act.
        if (last := request.COOKIES.get(LAST_ACT, "")).isalnum() and last != key:
            caches["receipts"].delete(last[:64])
        if not key:
            return get_response(request)
        # Edits of one thing take turns too, so that each is merged with the one before.
        with one_request_at_a_time(request.path if OPENED in request.POST else key):
            return _answer(request, key, get_response)

    return middleware


def _answer(request: HttpRequest, key: str, get_response: Handler) -> HttpResponse:
    sender = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
    receipt: Receipt | None = caches["receipts"].get(key)
    # A post that another site starts brings no cookies, and must not be handed any.
    if receipt and sender and sender in receipt.senders:
        return receipt.answer
    page = _edit_page_of(request)
    if page and (sent_before := caches["receipts"].get(page)):
        post = request.POST.copy()
        post[SENT_BEFORE] = sent_before
        request.POST = post  # type: ignore[assignment]
    answer = get_response(request)
    # An act ends in a redirect. Any other answer is a form to correct, a preview or a refusal.
    if answer.has_header("Location") or answer.has_header("HX-Redirect"):
        answer.set_cookie(LAST_ACT, key, httponly=True, samesite="Lax", secure=request.is_secure())
        senders = {sender, request.META.get("CSRF_COOKIE", sender)}
        # The act is done, so a full disk must not turn its answer into a failure.
        with suppress(OSError):
            caches["receipts"].set(key, Receipt(answer, senders))
            if page:
                caches["receipts"].set(page, fingerprints(request.POST))
    return answer


def _edit_page_of(request: HttpRequest) -> str:
    """The Back button can bring an edit form back, still holding what it was first opened with."""
    token = request.POST.get("csrfmiddlewaretoken")
    return f"page-{_signed([token, request.path])}" if token and OPENED in request.POST else ""


def _key_of(request: HttpRequest) -> str:
    token = request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken")
    route = is_valid_path(request.path_info)
    if not (token and route) or route.url_name in COUNT_FOR_THEMSELVES:
        return ""
    files = []
    for name, uploads in request.FILES.lists():
        for upload in uploads:
            digest = hashlib.sha256()
            for piece in upload.chunks():
                digest.update(piece)
            upload.seek(0)
            files.append((name, upload.name, digest.hexdigest()))
    return _signed([token, request.get_full_path(), list(request.POST.lists()), files])


def _signed(parts: list[object]) -> str:
    return salted_hmac(__name__, json.dumps(parts), algorithm="sha256").hexdigest()
