import pytest

from designlab.designs.games import create_game
from designlab.errors import Refusal
from designlab.library.bin import delete_for_good
from designlab.playtests import models
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.listing import names_at
from designlab.playtests.log.by_hand import Sitter, TypedPlay, correct_playtest
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.testers import roster
from designlab.playtests.testers.register import tester_named as named
from tests.factories import make_user


def names():
    return sorted(models.Tester.objects.values_list("name", flat=True))


def test_a_merge_reaches_every_owned_game_and_later_logs(owner, game):
    other = create_playtest(create_game(owner, "Fog"), None, ["Sam"])
    create_playtest(game, None, ["Samantha"])
    response = record_response(game, {"fun": Given(value=4)}, name="sam")
    response.move_to_bin()
    kept = named(game, "Samantha")
    roster.merge_testers(named(game, "Sam"), kept, roster.games_owned_by(owner))
    response.refresh_from_db()
    assert (names_at(other), response.tester, names()) == (["Samantha"], kept, ["Samantha"])
    assert named(game, " SAM") == kept


def test_a_co_owner_changes_nothing_in_a_game_that_is_not_theirs(owner, game):
    private = create_playtest(create_game(owner, "Fog"), None, ["Sam", "Bo"])
    shared = create_playtest(game, None, ["Sam", "Bo", "Cy"])
    games = roster.games_owned_by(make_user("partner", game, "owner"))
    roster.rename_tester(named(game, "Sam"), games, "Samuel", [])
    roster.merge_testers(named(game, "Bo"), named(game, "Cy"), games)
    assert (names_at(shared), names_at(private)) == (["Samuel", "Cy", "Cy"], ["Sam", "Bo"])


@pytest.mark.parametrize(("name", "aliases"), [("bo", []), ("Ana", ["Bo"]), (" ", [])])
def test_a_rename_never_makes_one_name_mean_two_people(owner, game, name, aliases):
    create_playtest(game, None, ["Ana", "Bo"])
    with pytest.raises(Refusal):
        roster.rename_tester(named(game, "Ana"), roster.games_owned_by(owner), name, aliases)


def test_like_names_are_offered_unless_they_sat_together_or_were_told_apart(game):
    create_playtest(game, None, ["Zoë", "Samantha", "John", "Ana B", "Chris", "Christa", "Kid 1"])
    create_playtest(game, None, ["Zoë", "Samantha", "John"])
    create_playtest(game, None, ["Zoe", "Sam", "Jon", "Ana C", "Kid 12"])
    pairs = roster.likely_duplicates(roster.turnouts_of(game))
    assert [f"{a.label}>{b.label}" for a, b in pairs] == ["Jon>John", "Sam>Samantha", "Zoe>Zoë"]


def test_a_name_that_nothing_uses_is_not_kept(game):
    playtest = create_playtest(game, None, ["Anna", "Bo"])
    create_playtest(game, None, ["Bo"]).move_to_bin()
    correct_playtest(playtest, TypedPlay(players=[Sitter("Ana", playtest.seats.first().pk)]))
    assert names() == ["Ana", "Bo"]
    delete_for_good(playtest)
    assert names() == ["Bo"]
