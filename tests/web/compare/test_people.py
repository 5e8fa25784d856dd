import datetime

import pytest

from designlab.designs.versions.publishing import state_intent
from designlab.playtests.feedback.responses import Given, record_response
from tests.factories import make_draft, make_version
from tests.web.compare.plays import dots, noted, panels, play

FRIDAY = datetime.date(2024, 5, 3)


@pytest.fixture
def second(game, version):
    return make_version(game, "2.0", "Fewer cards.", rules="# Set-up\n\nDeal 3 cards each.\n")


@pytest.fixture
def page(as_owner, game):
    return lambda query="": as_owner.get(f"/games/{game.slug}/compare/{query}")


def compared(response):
    return str(response.context["pair"].a), str(response.context["pair"].b)


def test_a_game_needs_two_versions_and_a_draft_is_one(page, game, version):
    assert "Once there are two versions" in page().text
    make_draft(game)
    assert compared(page()) == ("1.0", "Draft")


def test_it_opens_on_the_latest_version_and_the_last_one_played(page, game, version, second):
    make_version(game, "3.0")
    make_draft(game)
    assert compared(page()) == ("2.0", "3.0")
    play(version)
    assert compared(page()) == ("1.0", "3.0")
    assert compared(page("?b=1.0")) == ("2.0", "1.0")
    assert compared(page("?a=2.0")) == ("2.0", "3.0")


def test_an_open_table_is_no_playtest_until_someone_at_it_answers(page, version, second):
    noted(play(second), state="playing")
    assert "2.0 has no playtests" in page().text
    noted(play(second, fun=[4]), state="playing")
    assert "2.0 has 1 playtest" in page().text


def test_unknown_and_repeated_versions(page, second):
    assert page("?a=9").status_code == 404
    assert "the same version twice" in page("?a=2.0&b=2.0").text


def test_an_unplayed_pair_shows_its_changes_and_loads_no_plotly(page, second):
    text = page().text
    assert "Fewer cards." in text
    assert "<ins>3</ins>" in text
    assert "Log a playtest of 2.0" in text
    assert "plotly" not in text


def test_each_playtest_is_a_dot_under_a_verdict(page, version, second):
    before = [play(version, fun, minutes=40) for fun in ((1, 2), (2, 2), (1, 1))]
    for fun, minutes in (((5, 4), 30), ((5, 5), 45), ((4, 4), 50)):
        play(second, fun, minutes=minutes, winners=(1,))
    found = panels(page())
    assert found["fun"].finding == "Clear: 2.0 was rated 3.0 higher (0.9 to 4.0)."
    assert found["fun"].sample_size == "1.0: 3 playtests, 6 answers · 2.0: 3 playtests, 6 answers"
    addresses = [playtest.get_absolute_url() for playtest in before]
    assert dots(found["fun"])[0] == list(zip([1.5, 2, 1], addresses, strict=True))
    assert found["play_again"].finding == "Every playtest of each version gave the same result."
    assert [row.cells for row in found["play_again"].tables[0].rows] == [
        ["0", "6"],
        ["6", "0"],
        ["0", "0"],
    ]
    assert found["length"].finding.startswith("Can't tell yet")
    assert found["seats-1"].finding.startswith("No verdict: the same people had seats 1 and 2")
    assert "completion" not in found


def test_a_named_target_caps_the_other_measures(page, version, second):
    state_intent(second, wording_only=False, target_measure="length")
    for low, high in ((1, 4), (2, 5), (1, 5)):
        play(version, [low])
        play(second, [high])
    assert panels(page())["fun"].strength == "hint"


def test_blanks_are_not_zero_and_binned_playtests_are_gone(page, version, second):
    rated = play(second, (4, None), said="Fine")
    play(second, (1, 1), minutes=5).move_to_bin()
    play(version)
    found = panels(page())
    assert found["fun"].sample_size.startswith("1.0: noted in 0 of 1 playtest ·")
    assert dots(found["fun"]) == [[], [(4, rated.get_absolute_url())]]
    assert "1 of 2 answers with a value" in found["fun"].sample_size
    assert set(found) == {"fun", "play_again"}


def test_abandoned_games_count_only_towards_completion(page, version, second):
    for _ in range(5):
        play(version, [1], minutes=5, state="abandoned")
        play(second, [5], minutes=50)
    found = panels(page())
    assert found["fun"].finding == found["length"].finding == "Too early: 1.0 has no playtests."
    assert found["completion"].finding.startswith("Clear: 2.0 was 100 percentage points higher")


def test_a_game_with_bots_counts_for_opinions_but_not_for_length_or_seats(page, version, second):
    play(second, [5], minutes=3, winners=(2,)).seats.filter(number=2).update(is_bot=True)
    found = panels(page())
    assert "2.0 has 1 playtest" in found["fun"].finding
    assert "2.0 has no playtests" in found["length"].finding
    assert found["seats-1"].notes == ("Not counted: 1 game played with bots.",)


@pytest.mark.parametrize(
    ("groups", "sittings"),
    [(["ABC", "ABC", "ABD"], "1 playtest"), (["ABC", "ADE", "ABC"], "2 playtests")],
)
def test_one_groups_plays_on_one_day_are_one_sitting(page, version, second, groups, sittings):
    for group in groups:
        play(second, players=list(group), date=FRIDAY, minutes=20)
    assert f"2.0 has {sittings}." in panels(page())["length"].finding


def test_wording_only_versions_count_together(page, game, version, second):
    reworded = make_version(game, "2.1")
    state_intent(reworded, wording_only=True, target_measure="")
    play(second, minutes=10)
    play(reworded, minutes=20)
    assert compared(page()) == ("1.0", "2.1")
    assert [len(side) for side in dots(panels(page())["length"])] == [0, 2]
    assert [len(side) for side in dots(panels(page("?a=2.0&b=2.1"))["length"])] == [1, 1]


def test_words_stand_side_by_side_and_stay_text(page, game, version, second):
    play(version, [2], said="<script>slow</script>", notes="It dragged.")
    for number in range(6):
        record_response(game, {"Theme?": Given(f"Idea {number}")}, version=second)
    response = page()
    (fun, *_), (theme, columns, _) = response.context["questions"]
    assert (fun.key, theme.key) == ("fun", "Theme?")
    assert [answer.text for answer in columns[1].quoted] == [f"Idea {n}" for n in (5, 4, 3)]
    for expected in ("&lt;script&gt;slow", "It dragged.", "See 6 answers"):
        assert expected in response.text


def test_words_come_before_the_charts_only_while_plays_are_few(page, version, second, monkeypatch):
    def words_come_first():
        text = page().text
        return text.index('id="changed"') < text.index('id="said"') < text.index('id="people"')

    play(version, [2])
    assert not words_come_first()
    play(second, [4], said="Quicker")
    assert words_come_first()
    monkeypatch.setattr("designlab.web.compare.views.FEW_SITTINGS", 1)
    assert not words_come_first()


def test_only_the_designers_own_question_and_the_most_answered_are_open(page, game, second):
    record_response(game, {"fun": Given("Yes"), "Theme?": Given("Moths")}, version=second)
    for _ in range(2):
        record_response(game, {"frustration": Given("Waiting")}, version=second)
    is_open = {one.question.key: one.is_open for one in page().context["questions"]}
    assert is_open == {"fun": False, "frustration": True, "Theme?": True}


def test_more_playtests_need_no_more_queries(same_queries, as_owner, game, version, second):
    def grow():
        for played in (version, second) * 2:
            play(played, (3, 4), said="Good", notes="Noted", minutes=20, winners=(1,))

    play(version, [3], said="Good")
    play(second, [3])
    same_queries(as_owner, [f"/games/{game.slug}/compare/{end}" for end in ("", "trend/")], grow)
