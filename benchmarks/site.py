"""What several parts need of the site under test."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection

from django.conf import settings

from designlab.accounts.models import User
from designlab.designs.lookup import named_game, named_version
from designlab.designs.models import Game, Version
from designlab.library.copying import own_copy
from tests.browser.server import Server
from tests.factories import client_of, make_user


def designer(name: str) -> User:
    return User.objects.filter(username=name).first() or make_user(name)


def session_of(user: User) -> dict[str, str]:
    """The cookie of a browser in which they have signed in."""
    name = settings.SESSION_COOKIE_NAME
    return {name: client_of(user).cookies[name].value}


def the_hunt(owner: User) -> Version:
    sample = Game.objects.get(slug="the-hunt", is_sample=True)
    return named_version(own_copy(sample, owner), "2.0")


def sample_version(game: str, label: str) -> Version:
    return named_version(named_game(game), label)


@contextmanager
def running(server: Server, *, with_worker: bool = False) -> Iterator[None]:
    server.environment["DESIGNLAB_NO_WORKER"] = "0" if with_worker else "1"
    server.start()
    try:
        yield
    finally:
        server.stop()


class Visitor:
    """Asks for pages over one connection, compressed, as a browser does."""

    def __init__(self, server: Server, user: User | None = None) -> None:
        cookies = session_of(user) if user else {}
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=120)
        self._headers = {
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
        }

    def milliseconds_for(self, address: str) -> float:
        start = time.perf_counter()
        self._connection.request("GET", address, headers=self._headers)
        answer = self._connection.getresponse()
        answer.read()
        assert answer.status == 200, f"{address} answered {answer.status}"
        return 1000 * (time.perf_counter() - start)
