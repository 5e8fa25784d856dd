"""A form that is sent after its sign-in has ended is kept, to be sent again after signing in."""

from contextlib import suppress
from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import csrf
from django.views.decorators.http import require_http_methods

from designlab import limits
from designlab.accounts.tokens import new_token
from designlab.web.middleware import Handler
from designlab.web.typed_text import Fields, fields_of, sentences_in

# The input that names a held form, and the session's key for the names of all that it holds.
HELD = "held_form"
WAITING = "held_forms"


class HeldFile(NamedTuple):
    field: str
    name: str
    data: bytes


class HeldForm(NamedTuple):
    address: str
    fields: Fields
    files: list[HeldFile]
    # Files that were too large to keep.
    lost: list[str]

    @property
    def sentences(self) -> list[str]:
        return sentences_in(self.fields)


def hold_over_sign_in(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method != "POST":
            return get_response(request)
        if HELD in request.POST and _was_let_go(request):
            return redirect("send_again")
        is_resent = HELD in request.POST and _put_files_back(request)
        answer = get_response(request)
        if _needs_sign_in(request, answer) and _can_hold(request):
            return _hold(request)
        if is_resent and answer.status_code < 400:
            _let_go(request)
            if answer.has_header("Location") and _waiting(request):
                return redirect("send_again")
        return answer

    return middleware


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Signing in again, in any tab, puts the token of every open page out of date."""
    from_our_page = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
    if from_our_page and _can_hold(request):
        return _hold(request)
    if from_our_page and _signs_in_again(request):
        onward = request.POST.get("next", "")
        is_ours = onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None)
        return redirect(onward if is_ours else "home")
    return csrf.csrf_failure(request, reason)


@require_http_methods(["GET", "HEAD", "POST"])
def send_again(request: HttpRequest) -> HttpResponse:
    """A post leaves one form unsaved."""
    if request.method == "POST":
        _let_go(request)
        return redirect("send_again" if _waiting(request) else "home")
    return render(request, "forms/send_again.html", {"waiting": _waiting(request)})


def _signs_in_again(request: HttpRequest) -> bool:
    name = request.POST.get("username", "").strip().casefold()
    is_signed_in = request.user.is_authenticated and request.user.get_username().casefold() == name
    return is_signed_in and request.path == reverse("sign_in")


def _needs_sign_in(request: HttpRequest, answer: HttpResponse) -> bool:
    """A private game is not found for a visitor who is signed out, whether it exists or not."""
    to_sign_in = answer.get("Location", "").startswith(reverse("sign_in") + "?next=")
    return (to_sign_in or answer.status_code == 404) and _is_signed_out(request)


def _is_signed_out(request: HttpRequest) -> bool:
    """Testers' pages, whose addresses hold a secret, need no sign-in."""
    route = request.resolver_match
    by_secret = not route or {"token", "code"} & set(route.kwargs)
    return not (by_secret or request.user.is_authenticated)


def _can_hold(request: HttpRequest) -> bool:
    """A script's post is not held: its page is still open, with what was typed."""
    has_password = any("password" in name for name in request.POST)
    typed = sum(len(text) for name, text in fields_of(request) if name != HELD) + len(request.FILES)
    is_a_page = "text/html" in request.headers.get("Accept", "")
    return is_a_page and not has_password and 0 < typed <= limits.UPLOAD_BYTES


def _hold(request: HttpRequest) -> HttpResponse:
    fields = [(name, text) for name, text in fields_of(request) if name != HELD]
    held = HeldForm(request.get_full_path(), fields, [], [])
    room = limits.UPLOAD_BYTES
    for field, uploads in request.FILES.lists():
        for upload in uploads:
            room -= upload.size or 0
            if room < 0:
                held.lost.append(upload.name or "")
            else:
                held.files.append(HeldFile(field, upload.name or "", b"".join(upload.chunks())))
    if held not in (waiting := _waiting(request)).values():
        name = new_token()
        caches["held_forms"].set(name, held)
        request.session[WAITING] = [*waiting, name]
    if not _is_signed_out(request):
        return redirect("send_again")
    messages.info(request, "You were signed out. What you sent is kept: sign in to save it.")
    return redirect_to_login(reverse("send_again"))


def _waiting(request: HttpRequest) -> dict[str, HeldForm]:
    return caches["held_forms"].get_many(request.session.get(WAITING, []))


def _let_go(request: HttpRequest) -> None:
    if (name := request.POST.get(HELD, "")) in request.session.get(WAITING, []):
        caches["held_forms"].delete(name)
        with suppress(OSError):
            caches["receipts"].set(f"let-go-{name}", True)


def _was_let_go(request: HttpRequest) -> bool:
    """Another tab may still offer it."""
    name = request.POST.get(HELD, "")
    return name in request.session.get(WAITING, []) and f"let-go-{name}" in caches["receipts"]


def _put_files_back(request: HttpRequest) -> bool:
    held = _waiting(request).get(request.POST.get(HELD, ""))
    if not held or held.address != request.get_full_path():
        return False
    for file in held.files:
        request.FILES.appendlist(file.field, SimpleUploadedFile(file.name, file.data))
    return True
