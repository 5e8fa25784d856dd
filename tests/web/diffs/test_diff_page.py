import re

import pytest
from django.urls import reverse

from designlab.designs.team import set_visibility
from tests.factories import make_draft, make_version

RULES = "# Set-up\n\nDeal 6 <b>red</b> <Cards> each.\n\n# Winning\n\nThe first to 10 points wins.\n"


@pytest.fixture
def second(game, version):
    cards = {"Lantern": 4, "<Owl>": 1}
    return make_version(
        game, "2.0", "Hands ran dry.", rules=RULES, cards=cards, parameters={"hand_size": "6"}
    )


def page(client, game, **query):
    return client.get(reverse("diff", args=[game.slug]), query)


def marks(response, tag):
    return re.findall(f"<{tag}>(.*?)</{tag}>", response.text)


def test_the_page_marks_rules_cards_and_parameters_and_gives_the_reason(as_owner, game, second):
    response = page(as_owner, game, a="1.0", b="2.0")
    assert marks(response, "del") == ["5", "5 cards", "Moth", "3"]
    assert marks(response, "ins") == ["6", "6 red &lt;Cards&gt;", "&lt;Owl&gt;", "4"]
    assert "Hands ran dry." in response.text
    assert "Winning" not in response.text


def test_side_by_side_gives_each_version_its_own_paragraph(as_owner, game, second):
    response = page(as_owner, game, a="1.0", b="2.0", view="side")
    assert "Deal <del>5 cards</del> each." in response.text


def test_without_a_choice_the_team_sees_its_draft_and_readers_do_not(
    as_owner, client, game, second
):
    draft = make_draft(game, rules="Secret")
    set_visibility(game, "public")
    assert [page(as_owner, game).context[side] for side in "ab"] == [second, draft]
    assert [page(client, game).context[side] for side in "ab"] == [second.parent, second]
    assert page(client, game, a="1.0", b="draft").status_code == 404


def test_one_version_has_nothing_to_differ_from(as_owner, game, version):
    assert "Once there are two versions" in page(as_owner, game).text
    assert "are the same" in page(as_owner, game, a="1.0", b="1.0").text


def test_the_command_lists_each_change(run_json, game, second):
    data = run_json("diff_versions", game.slug, "1.0", "2.0")
    assert [(r["section"], r["before"], r["after"]) for r in data["rules"]] == [
        ("Set-up", "Deal 5 cards each.", "Deal 6 <b>red</b> <Cards> each.")
    ]
    names = {kind: [card["name"] for card in data["cards"][kind]] for kind in data["cards"]}
    assert (names["added"], names["removed"], names["changed"]) == (
        ["<Owl>"],
        ["Moth"],
        ["Lantern"],
    )
    assert data["parameters"] == [{"name": "hand_size", "before": "5", "after": "6"}]
