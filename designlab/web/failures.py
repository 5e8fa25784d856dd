import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from designlab.outages import outage_behind
from designlab.web.typed_text import unsaved_in


def server_error(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since finding out who is signed in would need the database."""
    context: dict[str, object] = {"user_unknown": True, "unsaved": unsaved_in(request)}
    if not (cause := outage_behind(sys.exception())):
        return HttpResponse(render_to_string("500.html", context), status=500)
    if request.headers.get("HX-Request"):
        return HttpResponse(cause, "text/plain", status=503)
    context |= {"cause": cause, "was_sent": request.method == "POST"}
    return HttpResponse(render_to_string("503.html", context), status=503)
