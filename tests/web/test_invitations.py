import pytest
from django.test import Client
from django.urls import reverse

from designlab.accounts.models import User
from designlab.designs import team
from designlab.web.games import sharing
from tests.factories import client_of, make_user
from tests.web.test_accounts import sign_up


def link_of(invitation):
    return reverse("join_team", args=[invitation.token])


@pytest.fixture
def partner(game):
    return make_user("partner", game, "owner")


@pytest.mark.parametrize("change", [{"remove": ""}, {"role": "viewer"}])
def test_an_owner_who_steps_down_has_no_link_to_come_back_by(as_owner, game, partner, change):
    as_partner = client_of(partner)
    game.invitations.create(role="owner")
    for client in (as_partner, as_owner):
        client.post(reverse("invite_to_team", args=[game.slug]), {"role": "owner"})
    unsigned, their_own, owners = map(link_of, game.invitations.order_by("pk"))
    assert owners not in as_partner.get(reverse("sharing", args=[game.slug])).text
    as_owner.post(reverse("change_role", args=[game.slug, partner.memberships.get().pk]), change)
    for link in (unsigned, their_own):
        as_partner.post(link)
        assert "owners changed" in sign_up(link, "disguise").text
    assert game.memberships.filter(role="owner").count() == 1
    assert sign_up(owners, "newcomer").url == game.get_absolute_url()


def test_a_used_link_takes_a_member_to_the_game_and_tells_others_what_to_do(client, owner, game):
    link, member = link_of(team.invite(game, owner, "editor")), Client()
    sign_up(link, "first", client=member)
    assert member.get(link).url == game.get_absolute_url()
    page = client.get(link).text
    assert "It has been used" in page
    assert "for a new link" in page
    assert game.title not in page


def test_the_loser_of_a_race_is_told_so_and_gets_no_account(owner, game, monkeypatch):
    invitation, rival = team.invite(game, owner, "editor"), make_user("rival")
    is_valid = sharing.SignUpForm.is_valid

    def overtaken(form):
        team.accept_invitation(invitation, rival)
        return is_valid(form)

    monkeypatch.setattr(sharing.SignUpForm, "is_valid", overtaken)
    assert "It has been used" in sign_up(link_of(invitation), "slow").text
    assert not User.objects.filter(username="slow").exists()


def test_withdrawing_twice_works_and_withdrawing_too_late_says_so(client, as_owner, owner, game):
    unused, used = (team.invite(game, owner, "editor") for _ in range(2))
    sign_up(link_of(used), "quick")
    answers = [
        as_owner.post(reverse("uninvite_from_team", args=[game.slug, each.pk]))
        for each in (unused, unused, used)
    ]
    assert [answer.status_code for answer in answers] == [302, 302, 409]
    assert "has been withdrawn" in client.get(link_of(unused)).text


def test_a_used_invitation_to_the_site_says_what_to_do(client, owner):
    link, member = reverse("sign_up", args=[owner.invitations.create().token]), Client()
    sign_up(link, "guest", client=member)
    assert "for a new link" in client.get(link).text
    assert member.get(link).url == "/"
