import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from designlab.accounts.models import User
from designlab.accounts.sign_up import first_invitation
from designlab.designs.games import create_game
from designlab.designs.lookup import game_to_import_into
from designlab.designs.team import set_visibility
from tests.factories import PASSWORD, client_of, make_user

pytestmark = pytest.mark.django_db


def sign_up(address, name, password=PASSWORD, client=None):
    data = {"username": name, "password": password, "password_again": password}
    return (client or Client()).post(address, data)


def test_the_first_link_makes_one_host_who_owns_what_was_imported():
    game = game_to_import_into("Early Import")
    link = reverse("sign_up", args=[first_invitation().token])
    sign_up(link, "first")
    assert sign_up(link, "second").status_code == 404
    assert first_invitation() is None
    assert [(m.user.username, m.role) for m in game.memberships.all()] == [("first", "owner")]
    assert User.objects.get().is_staff


def test_a_refused_sign_up_leaves_the_invitation_unused(owner):
    link = reverse("sign_up", args=[owner.invitations.create().token])
    assert "is taken" in sign_up(link, "OWNER").text
    assert "too short" in sign_up(link, "guest", "x1y").text
    assert sign_up(link, "guest").status_code == 302


def test_open_sign_up_needs_the_host_to_turn_it_on_and_to_exist(settings):
    settings.OPEN_SIGN_UP = True
    assert sign_up("/sign-up/", "early").status_code == 404
    make_user("host")
    assert sign_up("/sign-up/?next=//elsewhere.test/", "member").url == "/"


def test_sign_in_ignores_the_case_of_the_name(client, owner):
    assert client.post("/sign-in/", {"username": "Owner", "password": PASSWORD}).url == "/"


def test_guessing_locks_one_name_and_not_the_whole_club(client, owner):
    make_user("member")
    for attempt in range(10):
        client.post("/sign-in/", {"username": ["owner", "OWNER"][attempt % 2], "password": "no"})
    assert client.post("/sign-in/", {"username": "owner", "password": PASSWORD}).status_code == 429
    assert client.post("/sign-in/", {"username": "member", "password": PASSWORD}).status_code == 302


def test_changing_a_password_needs_the_old_one_and_signs_out_other_devices(as_owner, owner):
    phone, new = (
        client_of(owner),
        dict.fromkeys(("new_password1", "new_password2"), "ten tall tides"),
    )
    assert "incorrectly" in as_owner.post("/account/", {"old_password": "no", **new}).text
    page = as_owner.post("/account/", {"old_password": PASSWORD, **new}, follow=True)
    assert "Your password is changed." in page.text
    assert phone.get("/account/").url.startswith("/sign-in/")
    assert User.objects.get().check_password("ten tall tides")


def test_a_reset_password_lifts_the_lockout_and_signs_everyone_out(client, run_json):
    phone = client_of(make_user("Ann"))
    for _ in range(10):
        client.post("/sign-in/", {"username": "Ann", "password": "no"})
    password = run_json("reset_password", "ANN")["password"]
    assert phone.get("/account/").url.startswith("/sign-in/")
    assert client.post("/sign-in/", {"username": "Ann", "password": PASSWORD}).status_code == 200
    assert client.post("/sign-in/", {"username": "Ann", "password": password}).url == "/"
    with pytest.raises(CommandError, match="The first are: Ann"):
        run_json("reset_password", "Bo")


def test_an_expired_session_is_signed_out(as_owner):
    assert as_owner.get("/account/").status_code == 200
    Session.objects.update(expire_date=timezone.now())
    assert as_owner.get("/account/").url.startswith("/sign-in/")


def test_a_team_invitation_creates_one_account_with_its_role(game):
    link = reverse("join_team", args=[game.invitations.create(role="viewer").token])
    assert sign_up(link, "partner").url == game.get_absolute_url()
    assert game.memberships.get(user__username="partner").role == "viewer"
    assert sign_up(link, "another").status_code == 404


def test_the_last_owner_cannot_leave(as_owner, game):
    address = reverse("change_role", args=[game.slug, game.memberships.get().pk])
    for change in ({"remove": ""}, {"role": "viewer"}):
        assert "needs an owner" in as_owner.post(address, change).text


def test_a_replaced_share_link_shuts_out_those_who_had_it(client, as_owner, game):
    set_visibility(game, "link")
    assert client.get(f"/shared/{game.share_token}", follow=True).status_code == 200
    as_owner.post(reverse("new_share_link", args=[game.slug]))
    assert client.get(game.get_absolute_url()).status_code == 404


def test_a_sample_is_open_to_read_and_closed_to_change(client):
    sample = create_game(None, "Sample", is_sample=True)
    assert client.get(sample.get_absolute_url()).status_code == 200
    changed = client_of(make_user("member")).post(reverse("start_draft", args=[sample.slug]))
    assert changed.status_code == 403


@pytest.mark.parametrize("title", ["New", "灯籠", "Lantern Moths"])
def test_every_title_gets_an_address_of_its_own(as_owner, game, title):
    page = as_owner.post("/games/new/", {"title": title}, follow=True)
    assert page.context["game"].title == title
    assert page.context["game"] != game
