"""Behind a TLS proxy, the server believes the forwarded headers of `TRUSTED_PROXIES` alone."""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from designlab.web.middleware import Handler

logger = logging.getLogger(__name__)


def refuse_unknown_proxies(get_response: Handler) -> Handler:
    """Otherwise their visitors would be sent on to HTTPS for ever, with no word of why."""

    def middleware(request: HttpRequest) -> HttpResponse:
        claims_tls = request.headers.get("X-Forwarded-Proto") == "https"
        if settings.SECURE_SSL_REDIRECT and claims_tls and not request.is_secure():
            address = request.META.get("REMOTE_ADDR")
            logger.error("If %s is your proxy, add it to DESIGNLAB_PROXIES.", address)
            text = "This site does not know its proxy. The host can find the remedy in its log."
            return HttpResponse(text, "text/plain", status=400)
        return get_response(request)

    return middleware
