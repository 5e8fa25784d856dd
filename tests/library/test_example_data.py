import pytest
from django.urls import reverse

from designlab.designs.models import Game
from designlab.library import samples
from designlab.library.copying import own_copy
from designlab.library.samples import load_samples
from designlab.playtests import models
from tests.factories import client_of, make_user

FOLDER = "games/samples/tide_pools/notebook"
BADGE = '<span class="badge warning">Example data</span>'


@pytest.fixture
def example(db, monkeypatch):
    only = {FOLDER: samples.notebook_folders()[FOLDER]}
    monkeypatch.setattr(samples, "notebook_folders", lambda: only)
    return load_samples().loaded[0]


@pytest.fixture
def host(db):
    user = make_user("host")
    user.is_staff = True
    user.save()
    return client_of(user)


def test_made_up_results_are_badged_wherever_they_appear(example, owner, as_owner):
    for game in (example, own_copy(example, owner)):
        playtest = game.playtests.first()
        pages = [
            game.get_absolute_url(),
            reverse("playtest", args=[game.slug, playtest.pk]),
            *(reverse(name, args=[game.slug]) for name in ("playtests", "feedback", "compare")),
        ]
        for page in pages:
            assert BADGE in as_owner.get(page, follow=True).text, page
    assert BADGE in as_owner.get("/").text
    assert BADGE in as_owner.get(reverse("search"), {"q": "chanting"}).text


def test_the_host_removes_it_in_one_step_and_it_stays_away(example, host):
    address = reverse("remove_example", args=[example.slug])
    assert address in host.get(example.get_absolute_url()).text

    host.post(address)

    assert load_samples().loaded == []
    for model in (Game, models.Playtest, models.Response, models.Tester):
        assert not model.objects.exists()


def test_copies_outlive_it(example, host, owner):
    copy = own_copy(example, owner)
    host.post(reverse("remove_example", args=[example.slug]))
    assert list(Game.objects.all()) == [copy]
    assert copy.playtests.count() == 19


def test_a_member_cannot_remove_it(example, as_owner):
    address = reverse("remove_example", args=[example.slug])
    assert address not in as_owner.get(example.get_absolute_url()).text
    assert as_owner.post(address).status_code == 403
    assert Game.objects.get() == example
