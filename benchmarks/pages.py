"""Warm medians of the main pages, from the real server, at usual and at large size."""

from collections.abc import Iterator
from statistics import median
from urllib.parse import urlencode

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.figures import Figure
from benchmarks.notebooks import LARGE, USUAL, notebook_of
from benchmarks.prose import VOCABULARY
from benchmarks.site import Visitor, designer, running
from designlab.designs.models import Game
from designlab.designs.versions.history import versions_of
from designlab.playtests.feedback.links import feedback_link
from tests.browser.server import Server
from tests.factories import client_of

RUNS = 7
PAGE_MS = {USUAL: 100, LARGE: 300}
COMPARE_MS = {USUAL: 250, LARGE: 750}
SEARCH_MS = 100


def main_pages(game: Game) -> dict[str, str]:
    def page(name: str, *parts: object, **query: str) -> str:
        return reverse(name, args=[game.slug, *parts], query=query)

    first, *_, previous, latest = (version.label for version in versions_of(game))
    playtest = game.playtests.filter(state="finished").latest("pk")
    return {
        "Home": reverse("home"),
        "Search": f"{reverse('search')}?{urlencode({'q': VOCABULARY[200]})}",
        "Game": page("game"),
        "Versions": page("versions"),
        "A version": page("version", latest),
        "Diff": page("diff", a=previous, b=latest),
        "Rules": page("version_rules", latest),
        "Rules of the draft": page("rules"),
        "Rules editor": page("edit_rules", game.versions.get(is_draft=True).ref),
        "Cards": page("version_cards", latest),
        "Cards of the draft": page("cards"),
        "Playtests": page("playtests"),
        "A playtest": page("playtest", playtest.pk),
        "Log a playtest": page("log_playtest"),
        "Start a table": page("start_table"),
        "Testers": page("testers"),
        "Feedback": page("feedback"),
        "Feedback on one question": page("feedback", question="fun"),
        "Feedback form": feedback_link(playtest).get_absolute_url(),
        "Journal": page("journal"),
        "A problem": page("problem", game.problems.latest("pk").pk),
        "Compare": page("compare"),
        "Compare first with latest": page("compare", a=first, b=latest),
        "Compare all versions": page("trend"),
    }


def warm_median(visitor: Visitor, address: str) -> float:
    visitor.milliseconds_for(address)
    return median(visitor.milliseconds_for(address) for _ in range(RUNS))


def queries_for(game: Game, address: str) -> int:
    client = client_of(designer(game.slug))
    with CaptureQueriesContext(connection) as queries:
        assert client.get(address, headers={"Host": "localhost"}).status_code == 200
    return len(queries)


def measure(server: Server) -> Iterator[Figure]:
    games = {size: notebook_of(size) for size in (USUAL, LARGE)}
    pages = {size: main_pages(game) for size, game in games.items()}
    with running(server):
        first = Visitor(server, designer(USUAL.name)).milliseconds_for(pages[USUAL]["Compare"])
        yield Figure("First Compare after a start, usual size", first, "ms")
        sign_in = warm_median(Visitor(server), reverse("sign_in"))
        yield Figure("Sign-in", sign_in, "ms")
        queries = {}
        for size, game in games.items():
            for name, address in pages[size].items():
                took = warm_median(Visitor(server, designer(size.name)), address)
                count = queries[size, name] = queries_for(game, address)
                goal = (COMPARE_MS if name.startswith("Compare") else PAGE_MS)[size]
                goal = SEARCH_MS if name == "Search" else goal
                remark = f"{took / sign_in:5.1f} × sign-in; {count} queries"
                yield Figure(f"{name}, {size.name}", took, "ms", under=goal, remark=remark)
    grown = [name for name in pages[USUAL] if queries[LARGE, name] > queries[USUAL, name]]
    yield Figure(
        "Pages with more queries when large", len(grown), at_most=0, remark=", ".join(grown)
    )
