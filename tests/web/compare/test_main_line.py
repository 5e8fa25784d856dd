import pytest

from designlab.designs.versions.main_line import make_latest
from designlab.designs.versions.past_versions import add_past_version
from tests.factories import make_draft, make_version
from tests.web.compare.plays import panels, play


@pytest.fixture
def branch(game, version):
    second = make_version(game, "2.0", rules="Deal 2.")
    branch = make_version(game, "duel", parent=version, rules="Deal 9.")
    for played, fun in ((version, 2), (second, 4), (branch, 1)):
        play(played, [fun])
    return branch


@pytest.fixture
def page(as_owner, game):
    return lambda end="": as_owner.get(f"/games/{game.slug}/compare/{end}")


def test_compare_and_the_trend_follow_the_main_line_wherever_it_is_moved(page, branch):
    assert page().context["pair"].asked == {"a": "1.0", "b": "2.0"}
    assert panels(page("trend/"))["fun"].finding == "Average 2.0 in 1.0; 4.0 in 2.0."
    make_latest(branch)
    assert page().context["pair"].asked == {"a": "1.0", "b": "duel"}
    assert panels(page("trend/"))["fun"].finding == "Average 2.0 in 1.0; 1.0 in duel."


def test_a_branch_has_a_trend_of_its_own(page, game, branch):
    assert 'href="?to=duel"' in page("trend/").text
    assert panels(page("trend/?to=duel"))["fun"].finding == "Average 2.0 in 1.0; 1.0 in duel."
    assert page(f"trend/?to={make_draft(game).ref}").status_code == 404


def test_beside_a_bare_label_compare_says_that_the_content_is_not_known(page, game, version):
    label = add_past_version(game, "1.5", parent=version)
    add_past_version(game, "1.6", parent=label)
    for query in ("?a=1.0&b=1.5", "?a=1.5&b=1.0", "?a=1.5&b=1.6", "?change=1.5"):
        text = page(query).text
        assert "never entered" in text
        assert "No changes" not in text
