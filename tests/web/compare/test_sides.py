import pytest

from designlab.designs.content import Content, Parameter
from designlab.designs.versions.publishing import state_intent
from designlab.playtests.feedback.responses import Given, record_response
from tests.factories import make_version
from tests.web.compare.plays import dots, noted, panels, play


@pytest.fixture
def page(as_owner, game):
    return lambda query="": as_owner.get(f"/games/{game.slug}/compare/{query}")


@pytest.fixture
def six(game, version):
    """One play of each, and a jump in fun at 4.0."""
    versions = [version, *(make_version(game, f"{n}.0", f"Change {n}.") for n in range(2, 7))]
    for each, fun in zip(versions, (1, 2, 1, 5, 4, 5), strict=True):
        play(each, [fun], minutes=10 * fun)
    return versions


def values(response, key="length"):
    return [[value for value, _ in side] for side in dots(panels(response)[key])]


def test_before_and_after_a_change_pools_versions_and_names_the_other_changes(page, six):
    assert "A first verdict needs 2 more of 3.0 and 2 more of 4.0." in page("?a=3.0&b=4.0").text
    response = page("?change=4.0")
    assert panels(response)["fun"].finding.startswith("Clear: 4.0–6.0 was rated 3.3 higher")
    assert [str(v) for v in response.context["pair"].other_changes] == ["2.0", "3.0", "5.0", "6.0"]
    assert "takes in 4 other changes" in response.text
    assert response.context["reasons"] == [six[3]]


def test_a_branch_that_never_had_the_change_is_on_neither_side(page, game, six):
    branch = make_version(game, "side")
    type(branch).objects.filter(pk=branch.pk).update(parent=six[1])
    play(branch, minutes=99)
    assert values(page("?change=4.0")) == [[10, 20, 10], [50, 40, 50]]


def test_ranges_run_either_way_and_may_not_overlap(page, six):
    assert values(page("?a=2.0&a_to=1.0&b=5.0&b_to=6.0")) == [[10, 20], [40, 50]]
    assert "These sides overlap" in page("?a=1.0&a_to=4.0&b=4.0&b_to=6.0").text


def test_a_target_named_for_one_version_does_not_govern_a_range(page, game, six):
    state_intent(make_version(game, "7.0"), wording_only=False, target_measure="length")
    assert panels(page("?a=1.0&a_to=3.0&b=4.0&b_to=7.0"))["fun"].strength == "clear"


def test_a_lone_version_compares_the_values_of_its_table_option(page, game):
    option = Parameter("attack", "place", choices=("place", "swap"))
    only = make_version(game, "1.0", content=Content(parameters=(option,)))
    for minutes, options in ((10, {"attack": "place"}), (20, {"attack": "swap"}), (30, {})):
        noted(play(only, minutes=minutes), options=options)
    record_response(game, {"fun": Given(value=5)}, version=only)
    (link,) = page().context["option_links"]
    response = page(f"?{link.query}")
    assert values(response) == [[10], [20]]
    assert "fun" not in panels(response)


@pytest.mark.parametrize(
    ("query", "minutes"),
    [
        ("players=3", [20]),
        ("mode=digital", [30]),
        ("mode=by_hand&patched=no", [10, 20]),
        ("patched=only", [40]),
    ],
)
def test_filters_narrow_plays_and_their_answers(page, game, version, query, minutes):
    second = make_version(game, "2.0")
    play(second, [1], minutes=10)
    play(second, [2], "ABC", minutes=20)
    noted(play(second, [3], minutes=30), mode="digital")
    noted(play(second, [4], minutes=40), is_patched=True)
    assert values(page(f"?{query}"))[1] == minutes
    assert values(page(f"?{query}"), "fun")[1] == [n / 10 for n in minutes]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("change=1.0", "Nothing came before 1.0"),
        ("b=1.0&option=x", "no table option"),
        ("players=²", "whole number"),
        ("mode=x", "does not exist"),
    ],
)
def test_an_address_that_makes_no_sense_says_why(page, version, query, words):
    assert words in page(f"?{query}").text
