import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from designlab.accounts.models import User
from designlab.groups.members import members_of
from tests.factories import PASSWORD, client_of, make_user
from tests.web.page_forms import open_form

pytestmark = pytest.mark.slow


def link_of(club):
    club.group.refresh_from_db()
    return reverse("join_group", args=[club.group.join_token])


def newcomer(name="Cleo"):
    username = name.lower().replace(" ", "")
    return {"name": name, "username": username, "password": PASSWORD, "password_again": PASSWORD}


def makes_an_account(address):
    before = User.objects.count()
    Client().post(address, newcomer(f"Newcomer {before}"))
    return User.objects.count() > before


def make_host(user):
    User.objects.filter(pk=user.pk).update(is_staff=True)
    return client_of(user)


def change_link(club, member, do):
    assert member.client.post(club.address("group_link"), {"do": do}).status_code == 302


def test_a_whole_class_joins_from_one_address_through_the_hosts_link(club):
    make_host(club.teacher.user)
    for number in range(40):
        phone = Client()
        page = phone.post(link_of(club), newcomer(f"Student {number}"), follow=True)
        assert "Lantern Moths" in page.text
    assert members_of(club.group).count() == 43


def test_the_password_is_hashed_before_the_database_is_locked(club, monkeypatch):
    make_host(club.teacher.user)
    depths, outside = [], len(connection.atomic_blocks)
    monkeypatch.setattr(
        User, "set_password", lambda *_: depths.append(len(connection.atomic_blocks))
    )
    assert makes_an_account(link_of(club))
    assert depths == [outside]


def test_whether_a_link_creates_accounts_is_decided_when_it_is_used(club, settings):
    settings.OPEN_SIGN_UP = True
    form = open_form(Client(), link_of(club))
    assert makes_an_account(link_of(club))
    settings.OPEN_SIGN_UP = False
    assert "No account was made" in form.send(**newcomer()).text
    assert not User.objects.filter(username="cleo").exists()
    assert open_form(client_of(make_user("dev")), link_of(club)).send(name="Dev").status_code == 302


def test_the_host_can_allow_another_organisers_link_until_it_is_replaced(club):
    host = make_host(make_user("host"))
    assert not makes_an_account(link_of(club))
    open_form(host, link_of(club), "Let this link").send()
    assert members_of(club.group).count() == 3
    change_link(club, club.teacher, "close")
    assert not makes_an_account(link_of(club))
    change_link(club, club.teacher, "open")
    assert makes_an_account(old := link_of(club))
    change_link(club, club.teacher, "replace")
    assert Client().get(old).status_code == 404
    assert not makes_an_account(link_of(club))


def test_another_organiser_cannot_revive_the_accounts_of_a_link_that_the_host_closed(club):
    make_host(club.teacher.user)
    club.teacher.client.post(club.address("set_group_role", club.ada.pk), {"organiser": ""})
    change_link(club, club.teacher, "close")
    change_link(club, club.ada, "open")
    assert not makes_an_account(link_of(club))


def test_a_refused_name_leaves_no_account_behind(club):
    make_host(club.teacher.user)
    phone = Client()
    page = phone.post(link_of(club), newcomer() | {"name": "ada"})
    assert "called ada already" in page.text
    assert not User.objects.filter(username="cleo").exists()
    assert "is taken" in phone.post(link_of(club), newcomer() | {"username": "ADA"}).text
    assert phone.post(link_of(club), newcomer()).url == club.group.get_absolute_url()


def test_removal_replaces_a_link_that_would_let_them_back_under_another_account(club):
    make_host(club.teacher.user)
    old = link_of(club)
    open_form(club.teacher.client, club.address("group_member", club.ben.pk), "Remove").send()
    assert not makes_an_account(old)
    assert "You were removed" in club.ben.client.post(link_of(club), {"name": "Ben"}).text
    assert club.ben not in members_of(club.group)


def test_a_reset_link_works_once_and_signs_out_other_devices(club):
    host = make_host(club.teacher.user)
    found = host.get(reverse("accounts"), {"q": "game design"}).context["page"]
    assert [account.username for account in found] == ["ada", "ben", "teacher"]
    link = host.get(reverse("reset_link", args=[club.ben.user_id])).context["path"]
    phone, new = Client(), "another moth 34"
    assert "too short" in phone.post(link, {"new_password1": "a", "new_password2": "a"}).text
    open_form(phone, link).send(new_password1=new, new_password2=new)
    assert User.objects.get(username="ben").check_password(new)
    assert phone.get(club.address("group")).status_code == 200
    assert club.ben.client.get(club.address("group")).url.startswith(reverse("sign_in"))
    assert Client().get(link).status_code == 404
    assert host.get(reverse("reset_link", args=[club.teacher.user_id])).url == reverse("account")
