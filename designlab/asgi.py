"""Django runs synchronously on a few threads: its async path would hold one per request."""

import gc
import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "designlab.settings")

django: Any = get_wsgi_application()
pages: Any = WSGIMiddleware(django, workers=6)
# Posts may all be waiting for the database's lock, and reading need not wait with them.
posts: Any = WSGIMiddleware(django, workers=6)

# These use models, so Django has to be set up first.
from designlab.server.buffering import Buffered  # noqa: E402
from designlab.tables.bots import start_bots  # noqa: E402
from designlab.web.tables.stream import PREFIX, Message, Receive, Send, stream  # noqa: E402
from designlab.web.tables.turns import InTurn, is_quick  # noqa: E402

table_pages = InTurn(django)
start_bots()

# A full garbage collection stops every table while it runs. It need not look through the code,
# which a first `reverse` imports, nor run for the few thousand objects that one page makes.
reverse("home")
gc.freeze()
gc.set_threshold(20_000)


@Buffered
async def to_django(scope: Message, receive: Receive, send: Send) -> None:
    if is_quick(scope):
        await table_pages(scope, receive, send)
    else:
        await (posts if scope["method"] == "POST" else pages)(scope, receive, send)


async def application(scope: Message, receive: Receive, send: Send) -> None:
    await (stream if scope["path"].startswith(PREFIX) else to_django)(scope, receive, send)
