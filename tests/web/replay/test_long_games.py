from django.urls import reverse

from designlab.tables import play
from designlab.tables.play import Tap
from designlab.web.replay import scores
from designlab.web.tables import log_pages
from games.engine import Action
from tests.tables.helpers import started


def test_the_log_is_paged_and_the_chart_thinned(game, as_owner, monkeypatch):
    monkeypatch.setattr(log_pages, "LINES_PER_PAGE", 4, raising=False)
    monkeypatch.setattr(scores, "MOST_POINTS", 4, raising=False)
    table, _ = started(game)
    for _ in range(10):
        play.move(table, Tap(0), Action("add_points", {"player": "0", "points": "1"}))
    play.end_early(table, Tap(0))

    def shown(route, **query):
        return as_owner.get(reverse(route, args=[game.slug, table.playtest_id]), query).context

    assert [line.entry for line in shown("table_log")["lines"]] == [1, 2, 3, 4]
    assert [line.entry for line in shown("table_log", entry=5)["lines"]] == [5, 6, 7, 8]
    assert [line.entry for line in shown("table_log", entry=5, page=3)["lines"]] == [9, 10, 11]
    assert shown("replay")["panel"]["figure"]["data"][0]["x"] == [0, 3, 6, 9, 11]
