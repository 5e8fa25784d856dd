"""Django runs synchronously on a few threads: its async path would hold one per request."""

import gc
import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "designlab.settings")

django: Any = get_wsgi_application()
pages: Any = WSGIMiddleware(django, workers=8)

# These use models, so Django has to be set up first.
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


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "http" and scope["path"].startswith(PREFIX):
        await stream(scope, receive, send)
    elif scope["type"] == "http" and is_quick(scope):
        await table_pages(scope, receive, send)
    else:
        await pages(scope, receive, send)
