import asyncio

from bs4 import BeautifulSoup
from django.db import connections

from designlab.web.tables import stream

LIVE = {"Table-Live": "1"}


def press(client, address, label, page=None, **typed):
    """Send the form of the first button that reads so, as a browser without JavaScript would."""
    soup = BeautifulSoup((page or client.get(address)).text, "html.parser")
    buttons = soup.select("form button:not([type=button])")
    button = next(b for b in buttons if label in b.text or label == b.get("aria-label"))
    hidden = button.find_parent("form").select("input[type=hidden]")
    fields = {each["name"]: each["value"] for each in [*hidden, button] if each.get("name")}
    return client.post(address, fields | typed, follow=True)


def answer_to(token, host="localhost", method="GET", then=None):
    """Runs the route until it ends. `then` is called, on another thread, at its first event."""
    sent = []

    async def send(message):
        sent.append(message)
        if len(sent) == 2 and then:
            await asyncio.get_running_loop().run_in_executor(stream._database, then)

    async def run():
        scope = {
            "path": f"/stream/{token}",
            "method": method,
            "headers": [(b"host", host.encode())],
        }
        await asyncio.wait_for(stream.stream(scope, asyncio.Event().wait, send), 300)

    # Playwright may be holding this thread's event loop.
    with stream.ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, run()).result()
    stream._database.submit(connections.close_all).result()
    return sent[0]["status"], b"".join(message.get("body", b"") for message in sent)
