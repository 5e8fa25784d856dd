"""Django runs synchronously on a few threads: its async path would hold one per request."""

import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "designlab.settings")

pages: Any = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=8)

# These use models, so Django has to be set up first.
from designlab.tables.bots import start_bots  # noqa: E402
from designlab.web.tables.stream import PREFIX, Message, Receive, Send, stream  # noqa: E402

start_bots()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    is_stream = scope["type"] == "http" and scope["path"].startswith(PREFIX)
    await (stream if is_stream else pages)(scope, receive, send)
