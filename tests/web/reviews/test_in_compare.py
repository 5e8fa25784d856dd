from uuid import uuid4

import pytest

from designlab.groups.reviews import review_game
from designlab.playtests.feedback.responses import Given, record_response
from designlab.stats.verdicts import Strength
from tests.factories import client_of, make_version
from tests.groups.review_steps import send
from tests.web.compare.plays import dots, panels, play


def fun_panel(client, game):
    return panels(client.get(f"/games/{game.slug}/compare/"))["fun"]


def reviews(version, ratings, key, names=None):
    for number, rating in enumerate(ratings):
        name = names[number] if names else ""
        said = {"fun": Given(value=rating)}
        record_response(
            version.game, said, version=version, name=name, group_key=key, group_name="Club"
        )


def test_a_whole_class_is_one_dot_and_no_verdict(as_owner, game, version):
    key = uuid4()
    reviews(version, [1, 2] * 6, key)
    reviews(make_version(game, "2.0"), [4, 5] * 6, key)
    page = as_owner.get(f"/games/{game.slug}/compare/")
    assert "1.0 has reviews by 1 group, which count as 1 playtest" in page.text
    panel = panels(page)["fun"]
    assert [[value for value, _ in side] for side in dots(panel)] == [[1.5], [4.5]]
    assert panel.strength not in (Strength.CLEAR, Strength.HINT)
    assert "Too early" in str(panel)
    assert "reviews by 1 group, 12 answers" in str(panel)


@pytest.mark.slow
def test_a_class_that_is_renamed_is_still_one(club):
    send(review_game(club.bo, club.ann.entry), fun=2)
    club.group.name = "Renamed"
    club.group.save()
    send(review_game(club.cy, club.ann.entry), fun=4)
    game = club.ann.entry.game
    make_version(game, "2.0")
    assert [value for value, _ in dots(fun_panel(client_of(club.ann.user), game))[0]] == [3]


@pytest.mark.slow
@pytest.mark.parametrize("overlap", ["none", "a reviewer played", "logged from the shelf"])
def test_a_class_is_one_more_playtest_unless_it_played_a_counted_one(
    as_owner, game, version, overlap
):
    for side, ratings in ((version, (1, 2)), (make_version(game, "2.0"), (4, 5))):
        playtests = [play(side, fun=[rating]) for rating in ratings]
        reviews(
            side, ratings, key := uuid4(), ["Bo" if overlap == "a reviewer played" else "Cy", ""]
        )
        if overlap == "logged from the shelf":
            game.playtests.filter(pk=playtests[0].pk).update(group_key=key)
    assert ("Too early" in str(fun_panel(as_owner, game))) == (overlap != "none")
