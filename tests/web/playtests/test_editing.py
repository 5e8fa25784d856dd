import pytest
from django.urls import reverse

from designlab.designs.content import Content, Parameter
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.log.results import IN_PLAY, Result, record_table_result, result_of
from designlab.web.playtests.form_parts import option_field
from tests.factories import make_version
from tests.web.playtests.steps import open_edit, seats


def test_only_the_game_is_required(as_owner, game):
    as_owner.post(reverse("log_playtest", args=[game.slug]))
    playtest = game.playtests.get()
    assert (playtest.version, playtest.date, result_of(playtest)) == (None, None, Result())


def test_a_full_log_takes_the_latest_version_and_the_highest_score(version, log, game):
    log(name_n1="Ana", score_n1="20+12+3", name_n2="Ben", score_n2="12,5", minutes="1h 5m")
    assert seats(game) == [("Ana", 35, True), ("Ben", 12.5, False)]
    assert (game.playtests.get().version, game.playtests.get().minutes) == (version, 65)


@pytest.mark.parametrize(
    ("typed", "won"),
    [
        ({"score_n2": "5"}, [True, True]),
        ({"won_n2": "on"}, [False, True]),
        ({"winners": "lowest"}, [False, True]),
        ({"winners": "everyone"}, [True, True]),
        ({"winners": "nobody"}, [False, False]),
        ({"winners": "ticked"}, [None, None]),
        ({"score_n2": ""}, [None, None]),
        ({"abandoned": "on"}, [None, None]),
        ({"players": "3"}, [None, None, None]),
    ],
)
def test_winners(log, game, typed, won):
    log(**{"score_n1": "5", "name_n2": "Ben", "score_n2": "3"} | typed)
    assert [seat[2] for seat in seats(game)] == won


def test_lowest_wins_is_remembered(log, as_owner, game):
    log(score_n1="5", score_n2="3", winners="lowest")
    page = as_owner.get(reverse("log_playtest", args=[game.slug]))
    assert page.context["form"]["winners"].value() == "lowest"


@pytest.mark.parametrize(
    "typed",
    [
        {"score_n1": "lots"},
        {"minutes": "-4"},
        {"date": "soon"},
        {"version": "999"},
        {"name_n1": "a" * 101},
        {"winners": "nobody", "won_n1": "on"},
        {"name_n3": "Chi", "players": "2"},
    ],
)
def test_bad_input_is_refused_and_the_rest_is_kept(log, game, typed):
    page = log(notes="The end dragged", **typed).text
    assert "data-error-summary" in page
    assert "The end dragged" in page
    assert not game.playtests.exists()


def test_a_double_submit_logs_once_but_a_changed_one_is_not_lost(log, game):
    assert log(score_n1="1").url == log(score_n1="1").url
    log(score_n1="2")
    assert game.playtests.count() == 2


@pytest.mark.parametrize(
    ("change", "names"),
    [
        ("add", ["Xi", "Yu", None]),
        ("up n2", ["Yu", "Xi"]),
        ("down n1", ["Yu", "Xi"]),
        ("remove n1", ["Yu"]),
        ("same", ["Ana", "Ben", "Chi"]),
    ],
)
def test_seats_are_rearranged_without_scripts_and_without_saving(log, game, change, names):
    create_playtest(game, None, ["Ana", "Ben", "Chi"])
    form = log(rows="n1 n2", name_n1="Xi", name_n2="Yu", change=change).context["form"]
    assert [row.name.value() for row in form.rows()] == names
    assert game.playtests.count() == 1


def test_table_options_follow_the_version(log, game):
    attack = Parameter("attack", "place", choices=("place", "swap"))
    version = make_version(game, "2.0", content=Content(parameters=(attack,)))
    (offered,) = log(version=version.pk, change="version").context["form"].option_fields()
    assert offered.value() == "place"
    log(version=version.pk, **{option_field("attack"): "swap"})
    assert game.playtests.get().options == {"attack": "swap"}


def test_a_moved_seat_takes_its_score_and_responses_along(log, as_owner, game, version):
    log(name_n1="Anna", score_n1="1", name_n2="Ben", score_n2="2", name_n3="Chi", score_n3="0")
    playtest = game.playtests.get()
    anna, ben, _ = playtest.seats.all()
    response = record_response(game, {"fun": Given(value=4)}, playtest=playtest, seat=anna)
    changes = {"rows": f"s{ben.pk} s{anna.pk}", f"name_s{anna.pk}": "Ana", "version": version.pk}
    open_edit(as_owner, playtest)(**changes)
    response.refresh_from_db()
    assert seats(game) == [("Ben", 2, True), ("Ana", 1, False)]
    assert (response.seat.number, response.tester.name, response.version) == (2, "Ana", version)


def test_editing_a_tables_playtest_corrects_only_what_was_changed(as_owner, game):
    playtest = create_playtest(game, None, ["Ana", "Ben"], source="table")
    record_table_result(playtest, Result(minutes=12.3456, winners=(1,), scores={1: 1 / 3, 2: 0}))
    first, second = playtest.seats.all()
    send = open_edit(as_owner, playtest)
    assert "order stays" in send(rows=f"s{second.pk} s{first.pk}").text
    send(**{f"score_s{second.pk}": "7"})
    assert playtest.corrections == {"score 2": 7, "winners": [2]}


def test_a_form_opened_during_play_does_not_wipe_the_result(as_owner, game):
    playtest = create_playtest(game, None, ["Ana", "Ben"], source="table")
    record_table_result(playtest, IN_PLAY)
    send = open_edit(as_owner, playtest)
    result = Result(minutes=9, winners=(2,), scores={1: 1, 2: 3})
    record_table_result(playtest, result)
    send(notes="Ben bluffed")
    assert (playtest.notes, result_of(playtest)) == ("Ben bluffed", result)
