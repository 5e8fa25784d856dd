import pytest

from designlab.designs.games import create_game
from designlab.errors import Refusal
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.recording import create_playtest, move_playtest
from designlab.playtests.testers import register
from tests.factories import make_draft


def test_playing_a_draft_freezes_it(game, version):
    played = create_playtest(game, make_draft(game, rules="# New")).version
    assert (played.is_draft, played.seal) == (False, "played")
    assert played.label not in ("", version.label)


def test_another_games_version_is_refused(owner, version):
    with pytest.raises(Refusal, match="not a version of"):
        create_playtest(create_game(owner, "Other"), version)


def test_responses_move_with_their_playtest_even_from_the_bin(game, version):
    playtest = create_playtest(game)
    response = record_response(game, {"fun": Given(value=4)}, playtest=playtest)
    response.move_to_bin()
    move_playtest(playtest, version)
    response.refresh_from_db()
    assert response.version == version


def test_a_name_is_one_tester_in_any_case_or_spacing(game):
    playtest = create_playtest(game, None, ["Émile Roy", " émile  ROY", " "])
    first, second, third = (seat.tester for seat in playtest.seats.all())
    assert (first.name, second, third) == ("Émile Roy", first, None)


def test_a_team_sees_only_its_own_games_testers(owner, game):
    create_playtest(create_game(owner, "Other"), None, ["Ana", "Ben"])
    create_playtest(game, None, ["ana"])
    assert [tester.name for tester in register.testers_of(game)] == ["Ana"]


def test_too_long_a_name_saves_nothing(game):
    with pytest.raises(Refusal, match="100 characters"):
        create_playtest(game, None, ["Ana", "x" * 101])
    assert not game.playtests.exists()
