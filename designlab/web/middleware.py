from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from designlab.errors import Refusal

Handler = Callable[[HttpRequest], HttpResponse]

# Plotly writes inline styles and draws through data and blob images.
CONTENT_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def content_policy(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_POLICY)
        return response

    return middleware


def no_null_addresses(get_response: Handler) -> Handler:
    """PostgreSQL raises an error when asked for text that holds a null character."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "%00" in request.get_full_path():
            raise Http404
        return get_response(request)

    return middleware


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal that has no form to appear in, such as one from a lone button."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        if request.headers.get("HX-Request"):
            return HttpResponse(str(exception), status=409, content_type="text/plain")
        return render(request, "refused.html", {"refusal": exception}, status=409)
