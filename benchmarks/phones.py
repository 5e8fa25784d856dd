"""A phone at a table. It makes the requests that static/js/table.js and table-forms.js make."""

import asyncio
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
REVISION = re.compile(r'data-revision="(\d+)" data-stream="([^"]+)"')


def first_move_on(page: str, rng: Random) -> dict[str, str]:
    """The fields of the page's first offer, with any one of its cards or choices."""
    offer = next(form for form in page.split("<form") if MOVE in form).partition("</form>")[0]
    choices = CHOICE.findall(offer)
    chosen = [rng.choice(choices)] if choices else SELECTED.findall(offer)
    return {name: unescape(value) for name, value in [*HIDDEN.findall(offer), *chosen]}


class Phone:
    def __init__(self, port: int, cookies: dict[str, str] | None = None) -> None:
        jar = aiohttp.CookieJar(unsafe=True)  # It would otherwise ignore an IP address's cookies.
        self._session = aiohttp.ClientSession(
            f"http://127.0.0.1:{port}", cookies=cookies, cookie_jar=jar, raise_for_status=True
        )
        self._turn = asyncio.Lock()
        self._address = self._stream = self._page = ""
        self.revision = -1
        # When each page arrived, and the revision that it showed.
        self.arrivals: list[tuple[float, int]] = []

    async def join(self, code: str, name: str) -> None:
        async with self._session.get(f"/t/{code}") as answer:
            form = dict(HIDDEN.findall(await answer.text()), name=name)
        async with self._session.post(f"/t/{code}", data=form) as answer:
            self._address = answer.url.path
            self._show(await answer.text())

    async def listen(self) -> None:
        async with self._session.get(self._stream) as events:
            async for line in events.content:
                if line.startswith(b"data:"):
                    await self.catch_up(int(line.removeprefix(b"data:")))

    async def catch_up(self, revision: int) -> None:
        async with self._turn:
            if revision > self.revision:
                async with self._session.get(self._address, headers=LIVE) as answer:
                    self._show(await answer.text())

    @property
    def has_a_move(self) -> bool:
        return MOVE in self._page

    async def move(self, rng: Random) -> None:
        form = first_move_on(self._page, rng)
        async with self._turn, self._session.post(self._address, data=form, headers=LIVE) as answer:
            self._show(await answer.text())

    def time_of_seeing(self, revision: int) -> float | None:
        return next((at for at, shown in self.arrivals if shown >= revision), None)

    async def close(self) -> None:
        await self._session.close()

    def _show(self, page: str) -> None:
        revision, self._stream = REVISION.findall(page)[0]
        self._page, self.revision = page, int(revision)
        self.arrivals.append((time.perf_counter(), self.revision))
