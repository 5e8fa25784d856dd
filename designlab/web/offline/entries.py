"""Taking entries from a device's outbox, each exactly once.

An entry is an ordinary form, posted to its own view with the fields named here added.
`static/js/outbox.js` is the other end.
"""

import datetime
from contextlib import suppress
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import is_valid_path, reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designlab import limits
from designlab.accounts.models import User
from designlab.locks import one_request_at_a_time
from designlab.offline import deliveries
from designlab.playtests.feedback.link_subjects import CLOCKS_DIFFER_BY
from designlab.web.middleware import Handler

ENTRY = "outbox_entry"
ACCOUNT = "outbox_account"
# The device's own date when it was entered, if it has waited.
DAY = "outbox_day"
# Whoever entered it is no longer looking at the page.
UNATTENDED = "outbox_unattended"

LINK_ROUTES = {"feedback_form", "blind_log"}
ACCOUNT_ROUTES = {"log_playtest", "log_shelf_play", "jot", "new_note", "pass_round"}


def account_key(user: object) -> str:
    """An id alone could be someone else's, once an older backup has been restored."""
    return f"{user.pk}-{user.date_joined.timestamp():.0f}" if isinstance(user, User) else ""


def entered_on(request: HttpRequest) -> datetime.date | None:
    with suppress(ValueError):
        day = datetime.date.fromisoformat(request.POST.get(DAY, ""))
        # Outside these, the device's clock was wrong.
        if day.year >= 2000 and day <= timezone.localdate() + CLOCKS_DIFFER_BY:
            return day
    return None


def is_unattended(request: HttpRequest) -> bool:
    return UNATTENDED in request.POST


@never_cache
@require_safe
def sender(request: HttpRequest) -> HttpResponse:
    """Asked before each sending, since a waiting entry outlives any token and any sign-in."""
    return JsonResponse({"account": account_key(request.user), "token": get_token(request)})


def delivered_once(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not (entry := _entry_in(request)):
            return get_response(request)
        if request.POST.get(ACCOUNT) == "" and _route_of(request) in LINK_ROUTES:
            request.user = AnonymousUser()
        elif not request.user.is_authenticated or request.POST.get(ACCOUNT) != account_key(
            request.user
        ):
            return _tell(request, redirect_to_login(reverse("home")), outcome="signed out")
        with one_request_at_a_time(f"entry {entry}"), transaction.atomic():
            return _deliver(request, entry, get_response)

    return middleware


def _deliver(request: HttpRequest, entry: UUID, get_response: Handler) -> HttpResponse:
    if address := deliveries.delivered_address(entry):
        return _tell(request, redirect(address), outcome="saved", address=address, isRepeat=True)
    # A link's own limit counts by the day that answers claim, which an entry may set back.
    is_by_link = _route_of(request) in LINK_ROUTES
    most = limits.RESPONSES_PER_LINK_PER_HOUR
    if is_by_link and deliveries.deliveries_this_hour(request.path) >= most:
        reason = f"This link takes at most {most} responses an hour."
        busy = HttpResponse(reason, "text/plain", status=429)
        return _tell(request, busy, outcome="later", reason=reason)
    if (day := entered_on(request)) and "date" not in request.POST:
        post = request.POST.copy()
        post["date"] = day.isoformat()
        request.POST = post  # type: ignore[assignment]
    # For templates, some of which are drawn for a request that must stay unread.
    vars(request)[ENTRY] = entry.hex
    answer = get_response(request)
    if address := answer.get("Location", ""):
        deliveries.record_delivery(entry, request.path, address)
        return _tell(request, answer, outcome="saved", address=address)
    transaction.set_rollback(True)
    if answer.status_code >= 500:
        return answer
    if answer.status_code == 403 and not getattr(request, "csrf_processing_done", False):
        return _tell(request, answer, outcome="later", reason="Are cookies off for this site?")
    reason, has_form = _reason_in(answer, is_by_link), answer.status_code == 200
    return _tell(request, answer, outcome="refused", reason=reason, hasForm=has_form)


def _tell(request: HttpRequest, page: HttpResponse, **result: object) -> HttpResponse:
    """A refused entry is posted again as a page, to get its form back with the errors marked."""
    return JsonResponse(result) if request.headers.get("Accept") == "application/json" else page


def _reason_in(page: HttpResponse, is_by_link: bool) -> str:
    # Slow to import, so kept off start-up.
    from bs4 import BeautifulSoup

    if page.status_code == 404 and is_by_link:
        return "This link has been withdrawn."
    if page.status_code == 404:
        return "The game has been deleted, or you no longer have access to it."
    soup = BeautifulSoup(page.content, "html.parser")
    said = soup.select("[data-error-summary] li") or soup.select("main > h1 + p")
    return " ".join(each.get_text().strip() for each in said) or "The site did not take it."


def _entry_in(request: HttpRequest) -> UUID | None:
    if ENTRY in request.POST and _route_of(request) in LINK_ROUTES | ACCOUNT_ROUTES:
        with suppress(ValueError):
            return UUID(request.POST.get(ENTRY))
    return None


def _route_of(request: HttpRequest) -> str | None:
    route = is_valid_path(request.path_info)
    return route.url_name if route else None
