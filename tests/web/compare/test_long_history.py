from django.urls import reverse

from designlab.playtests.log.recording import create_playtest
from designlab.web.compare import trend_views
from tests.factories import make_version


def test_a_long_history_is_charted_a_page_at_a_time(as_owner, game, monkeypatch):
    monkeypatch.setattr(trend_views, "VERSIONS_PER_PAGE", 6)
    for number in range(1, 13):
        create_playtest(game, make_version(game, f"v{number}"), minutes=number)
    address = reverse("trend", args=[game.slug])
    latest, earlier = as_owner.get(address), as_owner.get(address, {"page": 2})
    assert latest.context["panels"][0].finding == "Median 7 in v7; 12 in v12."
    assert "v7 to v12" in latest.text
    assert earlier.context["panels"][0].finding == "Median 1 in v1; 6 in v6."
    assert "Later versions" in earlier.text
