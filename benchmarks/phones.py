"""A phone at a table. It makes the requests that static/js/table.js and table-forms.js make."""

import json
import re
import time
from html import unescape
from random import Random

import aiohttp

LIVE = {"Table-Live": "1"}
# Patterns, since parsing whole pages would take more of the machine than the server does.
MOVE = '<input type="hidden" name="do" value="move">'
HIDDEN = re.compile(r'<input type="hidden" name="([^"]+)" value="([^"]*)"')
CHOICE = re.compile(r'<(?:button|input type="radio") [^>]*name="(field-[^"]+)" value="([^"]*)"')
SELECTED = re.compile(r'<select name="([^"]+)">.*?value="([^"]*)"[^>]* selected', re.DOTALL)
REVISION = re.compile(r'data-revision="(\d+)"')


def first_move_on(page: str, rng: Random) -> dict[str, str]:
    """The fields of the page's first offer, with any one of its cards or choices."""
    offer = next(form for form in page.split("<form") if MOVE in form).partition("</form>")[0]
    choices = CHOICE.findall(offer)
    chosen = [rng.choice(choices)] if choices else SELECTED.findall(offer)
    return {name: unescape(value) for name, value in [*HIDDEN.findall(offer), *chosen]}


class Phone:
    def __init__(self, port: int, table_id: int, address: str, cookies: dict[str, str]) -> None:
        jar = aiohttp.CookieJar(unsafe=True)  # It would otherwise ignore an IP address's cookies.
        self._session = aiohttp.ClientSession(
            f"http://127.0.0.1:{port}",
            cookies=cookies,
            cookie_jar=jar,
            raise_for_status=True,
            read_bufsize=2**20,
        )
        self._address, self._stream = address, f"/stream/{table_id}{address}"
        self._page = self._ticket = ""
        self.revision = -1
        self.bytes_pushed = 0
        # When each page arrived, and the revision that it showed.
        self.arrivals: list[tuple[float, int]] = []

    async def listen(self) -> None:
        fragments: list[str] = []
        async with self._session.get(self._stream) as events:
            while event := await events.content.readuntil(b"\n\n"):
                self.bytes_pushed += len(event)
                name, data = (line.partition(b": ")[2] for line in event.split(b"\n")[:2])
                if name == b"ticket":
                    self._ticket = data.decode()
                elif name == b"page":
                    changes = json.loads(data)
                    known = fragments + changes["new"]
                    fragments = [known[place] for place in changes["order"]]
                    self._show("".join(fragments))

    @property
    def is_listening(self) -> bool:
        return bool(self._page)

    @property
    def has_a_move(self) -> bool:
        return MOVE in self._page

    async def move(self, rng: Random) -> int:
        """Gives the revision that it made."""
        form, headers = first_move_on(self._page, rng), LIVE | {"Table-Ticket": self._ticket}
        async with self._session.post(self._address, data=form, headers=headers) as answer:
            if answer.status == 204:
                return int(answer.headers["Table-Revision"])
            return int(next(REVISION.finditer(await answer.text()))[1])

    def time_of_seeing(self, revision: int) -> float | None:
        return next((at for at, shown in self.arrivals if shown >= revision), None)

    async def close(self) -> None:
        await self._session.close()

    def _show(self, page: str) -> None:
        self._page, self.revision = page, int(next(REVISION.finditer(page))[1])
        self.arrivals.append((time.perf_counter(), self.revision))
