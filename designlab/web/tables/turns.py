"""Taps and redraws at tables are answered one at a time.

Every move asks for several at once. Python's threads run one at a time anyway, and would hand over
at every query, so that all of them finished late.
"""

from threading import Lock

from django.http import HttpRequest, HttpResponse

from designlab.web.middleware import Handler
from designlab.web.tables.views import LIVE

# After this long a request goes ahead anyway, so that a slow table holds up no other.
PATIENCE_SECONDS = 0.25

_turn = Lock()


def one_at_a_time(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # A photo is still arriving while it is handled.
        is_quick = LIVE in request.headers and request.content_type != "multipart/form-data"
        has_turn = is_quick and _turn.acquire(timeout=PATIENCE_SECONDS)
        try:
            return get_response(request)
        finally:
            if has_turn:
                _turn.release()

    return middleware
