import pytest
from django.urls import reverse

from designlab.designs.team import set_visibility
from designlab.errors import Refusal
from designlab.groups.reviews import begin_review
from designlab.library.format import write_game
from tests.factories import client_of, make_version
from tests.groups.factories import make_shelved
from tests.groups.review_steps import assign, change, send

GAME_PAGES = ("game", "feedback", "testers", "compare", "trend", "playtests", "export_responses")


def all_that_the_designer_gets(club):
    game, annika = club.ann.entry.game, client_of(club.ann.user)
    make_version(game, "2.0")
    addresses = [reverse(name, args=[game.slug]) for name in GAME_PAGES]
    addresses += [
        addresses[1] + "?question=fun",
        addresses[-1] + "?format=json",
        "/search/?q=tense",
    ]
    addresses += [reverse("assignments", args=[club.group.pk]), reverse("my_reviews")]
    pages = [annika.get(address, follow=True) for address in addresses]
    assert {page.status_code for page in pages} == {200}
    return (
        b"".join([*(page.content for page in pages), *write_game(game).values()]).decode().lower()
    )


@pytest.mark.slow
@pytest.mark.parametrize("hidden", [True, False])
def test_a_hidden_name_is_nowhere_that_the_designer_can_look(club, hidden):
    assignment = assign(club.group, chosen=[club.ann.entry], hides_reviewers=hidden)
    review = send(assignment.reviews.get(member=club.bo))
    seen = all_that_the_designer_gets(club)
    assert "tense to the end" in seen
    assert ("bodil" not in seen) == ("hidden reviewer" in seen) == hidden
    assert str(review.uuid) not in seen
    assert (review.response.created_at.microsecond == 0) == hidden
    read = reverse("read_review", args=[club.group.pk, review.pk])
    assert "Bodil" in client_of(club.teacher.user).get(read).text
    for address in (read, assignment.get_absolute_url(), review.get_absolute_url()):
        assert client_of(club.ann.user).get(address).status_code in (403, 404)


def test_hiding_can_be_switched_on_late_but_not_off_once_it_is_promised(club):
    assignment = assign(club.group, 2, hides_reviewers=True)
    change(assignment, hides_reviewers=False)
    sent, begun, *_ = assignment.reviews.all()
    send(sent), begin_review(begun)
    change(assignment, hides_reviewers=True)
    with pytest.raises(Refusal, match="promise of being hidden"):
        change(assignment, hides_reviewers=False)
    names = [send(one, "Again").response.signature for one in (sent, begun)]
    assert names == [sent.member.name, "Hidden reviewer"]


@pytest.mark.slow
def test_a_reviewer_is_told_when_the_designer_is_an_organiser(club):
    entry = make_shelved(club.teacher, "Seesaw")
    review = assign(club.group, chosen=[entry], hides_reviewers=True).reviews.get(member=club.bo)
    page = client_of(club.bo.user).post(reverse("start_review", args=[review.pk]), follow=True)
    assert "But Teacher is on this game" in page.text


@pytest.mark.slow
def test_a_review_of_a_public_reference_game_is_not_public(club, client):
    entry = make_shelved(club.teacher, "Camel Up")
    entry.is_reference = True
    entry.save()
    set_visibility(entry.game, "public")
    send(assign(club.group, chosen=[entry]).reviews.get(member=club.bo))
    for visitor in (client, client_of(club.cy.user)):
        addresses = [reverse(name, args=[entry.game.slug]) for name in GAME_PAGES]
        for address in (*addresses, "/search/?q=tense", entry.get_absolute_url()):
            assert "to the end" not in visitor.get(address, follow=True).text
