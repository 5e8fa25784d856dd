"""Teams, roles, and playing against the game."""

import pytest
from django.urls import reverse

from designlab.playtests.log.results import best_seats, result_of
from tests.web.playtests.steps import open_edit

NAMES = {"name_n1": "Ana", "name_n2": "Ben", "name_n3": "Chi"}
TEAMS = NAMES | {"sides": "teams", "team_n1": "Red", "team_n2": "b", "team_n3": "red "}


@pytest.mark.parametrize(
    ("scores", "teams", "winners"),
    [
        ([7, 9, None], "ABA", (2,)),
        ([7, 9, 7], "ABA", (1, 3)),
        ([7, 9, 3], "ABA", (1, 3)),
        ([0.1, 0.3, 0.2], "ABA", (1, 2, 3)),
        ([7, 9, 3, 11], "ABA", (4,)),
        ([7, None, 3], "ABA", None),
        ([7, 3], "AA", None),
    ],
)
def test_a_teams_score_is_added_up(scores, teams, winners):
    assert best_seats(scores, teams) == winners


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        (TEAMS | {"score_n1": "5", "score_n2": "3"}, "Red won"),
        (TEAMS | {"score_n1": "5", "score_n2": "3", "winners": "lowest"}, "Team b won"),
        (TEAMS | {"won_n1": "on"}, "Ana won"),
        (TEAMS | {"sides": "", "score_n1": "5", "score_n2": "3"}, "Winner not noted"),
        (NAMES | {"score_n1": "5", "score_n2": "5", "score_n3": "1"}, "Ana and Ben tied"),
        (NAMES | {"sides": "together", "together": "won"}, "The players won"),
        (NAMES | {"sides": "together", "together": "lost", "won_n1": "on"}, "The players lost"),
        (NAMES | {"sides": "together", "won_n1": "on"}, "Result not noted"),
        ({"name_n1": "Ana", "sides": "together", "together": "lost"}, "Ana lost"),
    ],
)
def test_the_outcome_is_worded_and_survives_an_edit(log, as_owner, game, typed, outcome):
    assert as_owner.get(log(**typed).url).context["outcome"] == outcome
    playtest = game.playtests.get()
    before = result_of(playtest)
    assert open_edit(as_owner, playtest)(notes="Later").status_code == 302
    assert result_of(playtest) == before


def test_a_result_against_the_game_needs_someone_to_have_played(log, game):
    assert "Name the players" in log(sides="together", together="lost").text
    assert not game.playtests.exists()


def test_teams_and_roles_keep_their_spelling_and_move_with_their_seat(log, as_owner, game):
    log(**TEAMS, has_roles="on", role_n1="Spy")
    log(**TEAMS | {"team_n1": "RED"}, has_roles="on", role_n2="spy", kind="stress")
    playtest = game.playtests.latest("id")
    ana, ben, chi = playtest.seats.all()
    open_edit(as_owner, playtest)(rows=f"s{ben.pk} s{ana.pk} s{chi.pk}")
    result = result_of(playtest)
    assert (result.teams, result.roles) == ({1: "b", 2: "Red", 3: "Red"}, {1: "Spy"})
    assert "Stress test" in as_owner.get(playtest.get_absolute_url()).text


def test_a_repeat_has_the_same_teams_but_not_the_same_roles(log, as_owner, game):
    log(**TEAMS, has_roles="on", role_n1="Spy", kind="taught")
    address = reverse("log_playtest", args=[game.slug])
    fresh = as_owner.get(address).context["form"].initial
    same = as_owner.post(address, fresh | {"change": "same", "team_n4": "Old"}).context["form"]
    again = as_owner.get(address, {"again": game.playtests.get().pk}).context["form"]
    for form in (same, again):
        assert (form["sides"].value(), form["has_roles"].value()) == ("teams", "on")
        assert [row.team.value() for row in form.rows() if row.team.value()] == ["Red", "b", "Red"]
        assert not any(row.role.value() for row in form.rows())
    assert again["kind"].value() == "taught"
