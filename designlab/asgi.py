"""Django runs synchronously on a few threads: its async path would hold one per request."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "designlab.settings")

django: Any = get_wsgi_application()
pages: Any = WSGIMiddleware(django, workers=6)
# Posts may all be waiting for the database's lock, and reading need not wait with them.
posts: Any = WSGIMiddleware(django, workers=6)

# These use models, so Django has to be set up first.
from designlab.server.buffering import Buffered  # noqa: E402
from designlab.tables.bots import start_bots  # noqa: E402
from designlab.web.tables import moves  # noqa: E402
from designlab.web.tables.stream import PREFIX, Message, Receive, Send, stream  # noqa: E402

start_bots()


@Buffered
async def to_django(scope: Message, receive: Receive, send: Send) -> None:
    if scope["method"] == "POST":
        await moves.post(posts, scope, receive, send)
    else:
        await pages(scope, receive, send)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["path"].startswith(PREFIX):
        await stream(pages, scope, receive, send)
    else:
        await to_django(scope, receive, send)
