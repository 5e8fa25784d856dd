"""The short way for a move: its page's stream has been let in already, and will show the outcome.

The stream's ticket stands in for the cookies and the CSRF token: only that page has been told it.
Any tap that needs more than a yes or a no goes on to the page's view, as if it had no ticket.
"""

from concurrent.futures import ThreadPoolExecutor
from copy import copy

from django.core.exceptions import TooManyFieldsSent
from django.db import DatabaseError, InterfaceError
from django.http import QueryDict

from designlab.errors import Refusal
from designlab.web.tables import buttons
from designlab.web.tables.audience import Listener, on_a_thread
from designlab.web.tables.grounds import grounds_of
from designlab.web.tables.offers import NARROW
from designlab.web.tables.stream import Application, Message, Receive, Send, answer, tickets
from games.engine import ChanceNeeded

TICKET = b"table-ticket"
FORM = b"application/x-www-form-urlencoded"

# Apart from those that draw, which need not wait for a referee or for the disk.
thinking = ThreadPoolExecutor(4, "making moves")


async def post(django: Application, scope: Message, receive: Receive, send: Send) -> None:
    """The request must have arrived already."""
    headers = dict(scope["headers"])
    found = tickets.get(headers.get(TICKET, b""))
    if not (found and headers.get(b"content-type", b"").startswith(FORM)):
        await django(scope, receive, send)
        return
    (audience, listener), unread = found, [await receive()]

    async def from_the_start() -> Message:
        return unread.pop() if unread else await receive()

    revision = None
    if unread[0]["body"] and not unread[0]["more_body"]:
        try:
            async with audience.turn:
                revision = await on_a_thread(thinking, _move, listener, unread[0]["body"])
        except Refusal as refusal:
            await answer(send, 409, listener.page.plainly(str(refusal)))
            return
        except (ChanceNeeded, TooManyFieldsSent, DatabaseError, InterfaceError):
            pass  # The view has a page for each of these.
    if revision is None:
        await django(scope, from_the_start, send)
    else:
        await answer(send, 204, "", (b"table-revision", b"%d" % revision))


def _move(listener: Listener, body: bytes) -> int | None:
    """Gives the table's revision, or None if it was not tried."""
    form, visitor = QueryDict(body), copy(listener.page.visitor)
    # A move on a device that is passed round may change its holder, which the session keeps.
    if form.get("do") != "move" or not form.get("key") or visitor.sharers:
        return None
    if NARROW in form:
        return None
    if any("\0" in name + "".join(values) for name, values in form.lists()):
        return None
    if not listener.stands_on(grounds_of(visitor.table.pk, [listener.session_key])):
        return None
    # Another thread may be drawing the page from the original.
    visitor.table = copy(visitor.table)
    buttons.move(visitor, form)
    return visitor.table.revision
