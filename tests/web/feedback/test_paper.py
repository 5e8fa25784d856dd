from uuid import uuid4

import pypdfium2
import pytest

from designlab.designs.team import set_visibility
from designlab.playtests.feedback.links import (
    feedback_link,
    game_link,
    open_blind_test,
    set_link_open,
)
from designlab.playtests.feedback.questions import FORMS


def pdf_text(reply):
    pages = pypdfium2.PdfDocument(reply.getvalue())
    text = "".join(page.get_textpage().get_text_range() for page in pages)
    return "".join(text.replace("\u200b", "").split())


@pytest.mark.parametrize("form", FORMS)
def test_any_form_prints_and_is_typed_in(as_owner, at, playtest, form):
    for route in ("paper_form", "type_in"):
        page = as_owner.get(at(route, feedback_link(playtest).pk), {"form": form}).text
        assert all(question.wording in page for question in FORMS[form].questions)


def test_typing_in_works_on_a_closed_link_and_counts_once(as_owner, at, playtest):
    link = feedback_link(playtest)
    set_link_open(link, False)
    address = at("type_in", link.pk) + "?form=quick-pulse"
    sheet = {"pick_length_feel": "too long", "seat": playtest.seats.first().pk, "sending": uuid4()}
    assert [as_owner.post(address, sheet).url for _ in range(2)] == [address] * 2
    response = playtest.responses.get()
    assert (response.tester.name, response.form) == ("Ana", "quick-pulse")
    assert response.answers.get().value == "too long"


@pytest.mark.parametrize(
    ("site", "warning"),
    [("http://192.168.1.4:8000", "will not last"), ("http://localhost", "Phones cannot reach")],
)
def test_printing_a_local_address_warns(as_owner, at, game, settings, site, warning):
    address = at("qr_cards", game_link(game).pk)
    settings.PUBLIC_URL = site
    assert warning in as_owner.get(address).text
    settings.PUBLIC_URL = "https://club.example"
    assert warning not in as_owner.get(address).text


def test_only_editors_put_a_code_in_the_rulebook(client, as_owner, at, game, version):
    set_visibility(game, "public")
    link = game_link(game)
    order = {"kind": "rules", "size": "a4", "backs": "none", "code": link.pk}
    for visitor, has_code in ((as_owner, True), (client, False)):
        job = visitor.post(at("print", "1.0"), order).url
        assert (link.token in pdf_text(visitor.get(job + "file/"))) == has_code


def test_a_blind_group_prints_its_rulebook_and_cards(client, version):
    link = open_blind_test(version)
    for kind, words in (("rules", link.token), ("cards", "Lantern")):
        job = client.post(link.get_absolute_url() + "/print", {"kind": kind}).url
        assert words in pdf_text(client.get(job, {"file": ""}))
