from collections.abc import Callable, Iterator

from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.pictures import redrawn_ahead

Handler = Callable[[HttpRequest], HttpResponse]

CONTENT_POLICY = "; ".join(
    (
        "default-src 'none'",
        "script-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        # Bars and boards are sized in style attributes.
        "style-src 'self' 'unsafe-inline'",
        "img-src 'self' data: blob:",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    )
)
NO_STYLE_ELEMENTS = "; style-src-elem 'self'"
# Set on a request by the `plotly_script` tag, because Plotly adds <style> elements of its own.
LOADS_PLOTLY = "designlab.loads_plotly"


def content_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        extra = "" if request.META.get(LOADS_PLOTLY) else NO_STYLE_ELEMENTS
        response.headers.setdefault("Content-Security-Policy", CONTENT_POLICY + extra)
        return response

    return middleware


def bounded_requests(get_response: Handler) -> Handler:
    """Files are written to disk before any form sees them, so a vast one is turned away unread."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = request.headers.get("Content-Length", "")
        if not length.isdecimal() or int(length) <= limits.REQUEST_BYTES:
            return get_response(request)
        each, in_all = (n // limits.MEGABYTE for n in (limits.UPLOAD_BYTES, limits.REQUEST_BYTES))
        sentence = f"A file can be at most {each} MB, and files sent together {in_all} MB."
        return _refused(request, Refusal(sentence), status=413)

    return middleware


def no_null_characters(get_response: Handler) -> Handler:
    """PostgreSQL raises an error when given text that holds a null character."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "%00" in request.get_full_path():
            raise Http404
        if any("\0" in "".join([name, *texts]) for name, texts in request.POST.lists()):
            cleaned = QueryDict(mutable=True)
            for name, texts in request.POST.lists():
                cleaned.setlist(name.replace("\0", ""), [text.replace("\0", "") for text in texts])
            request.POST = cleaned  # type: ignore[assignment]
        return get_response(request)

    return middleware


def pictures_first(get_response: Handler) -> Handler:
    """Photos take seconds to redraw, and on SQLite every other write waits for a transaction."""

    def middleware(request: HttpRequest) -> HttpResponse:
        files = [file for _, chosen in request.FILES.lists() for file in chosen]
        # More are either refused, or cards' art, which is stored outside any transaction.
        if not (0 < len(files) <= limits.PLAYTEST_PHOTOS and request.user.is_authenticated):
            return get_response(request)
        with redrawn_ahead(_contents(files)):
            return get_response(request)

    return middleware


def _contents(files: list[UploadedFile]) -> Iterator[tuple[str, bytes]]:
    for file in files:
        if (file.size or 0) <= limits.UPLOAD_BYTES:
            yield file.name or "", file.read()
            file.seek(0)


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that has no form to appear in, such as one from a lone button."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        return _refused(request, exception) if isinstance(exception, Refusal) else None


def _refused(request: HttpRequest, refusal: Refusal, status: int = 409) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(str(refusal), status=409, content_type="text/plain")
    return render(request, "refused.html", {"refusal": refusal}, status=status)
