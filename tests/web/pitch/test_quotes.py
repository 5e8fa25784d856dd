from uuid import uuid4

import pytest
from django.urls import reverse

from designlab import limits
from designlab.designs.games import create_game
from designlab.errors import Refusal
from designlab.library.erasure import erase_tester
from designlab.pitch.editing import add_quote, pitch_page_of
from designlab.pitch.quotes import shortened
from designlab.pitch.showing import shown_pitch
from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.feedback.responses import Given, record_response, replace_answers
from designlab.playtests.log.recording import create_playtest
from tests.web.page_forms import open_form


def said(game, text, **details):
    return record_response(game, {"favorite": Given(text)}, **details).answers.get()


def quoted(game):
    return [(quote.text, quote.source) for quote in shown_pitch(pitch_page_of(game)).quotes]


def test_a_long_text_is_cut_between_words_or_anywhere_if_it_has_none():
    assert shortened("one\n two three", 13) == "one two three"
    assert shortened("one two three", 12) == "one two…"
    assert shortened("月" * 50, 5) == "月月月月…"


def test_a_quote_follows_edits_the_bin_and_erasure(game, version, owner):
    playtest = create_playtest(game, version, ["Ada"])
    answer = said(game, "Lovely.", playtest=playtest, name="Ada", quoted_as="Ada")
    response = answer.response
    add_quote(game, answer.pk)
    replace_answers(response, {"favorite": Given("Fine.")})
    for binned in (response, playtest):
        binned.move_to_bin()
        assert quoted(game) == []
        binned.restore()
        assert quoted(game) == [("Fine.", "Ada, on version 1.0")]
    erase_tester(response.tester, owner, mention_keys=[], photo_ids=[])
    assert quoted(game) == []


def test_testers_names_are_taken_out_of_the_words(game):
    create_playtest(game, None, ["Will Okafor", "Bea"])
    add_quote(game, said(game, "I will beat Will, bea and OKAFOR.", name="Bea").pk)
    assert quoted(game) == [("I will beat [a player], [a player] and [a player].", "A tester")]


def test_a_quote_gives_no_way_to_reach_its_writer(game):
    scores = "We scored 12 15 20 18 31 on 01.03.2025."
    words = f"{scores} tom.b@example.org, 07700 900123, +44 7700 900123 or (555) 010-0199."
    add_quote(game, said(game, words, name="Tom").pk)
    number = "[number left out]"
    assert quoted(game)[0][0] == f"{scores} [address left out], {number}, {number} or {number}."


def test_what_may_not_be_quoted_is_refused(game, owner):
    for answer in (
        said(create_game(owner, "Another"), "Of another game."),
        said(game, "For the class.", group_key=uuid4()),
        said(game, "My own.", playtest=create_playtest(game, kind="self")),
    ):
        with pytest.raises(Refusal):
            add_quote(game, answer.pk)


def test_a_page_never_has_more_quotes_than_it_has_room_for(game):
    *answers, extra = (said(game, f"No. {n}") for n in range(limits.PITCH_QUOTES + 1))
    for answer in [*answers, answers[0]]:
        add_quote(game, answer.pk)
    with pytest.raises(Refusal, match="Remove one first"):
        add_quote(game, extra.pk)
    answers[0].response.move_to_bin()
    add_quote(game, extra.pk)
    answers[0].response.restore()
    assert [text for text, _ in quoted(game)] == [each.text for each in (*answers[1:], extra)]


def test_quotes_are_found_added_and_removed(game, as_owner):
    said(game, "Tense."), said(game, "Dull.")
    address = reverse("pitch_quotes", args=[game.slug])
    assert open_form(as_owner, f"{address}?q=tense").send().url == f"{address}?q=tense"
    assert quoted(game) == [("Tense.", "A tester")]
    open_form(as_owner, address, "Remove").send(remove="")
    assert quoted(game) == []


@pytest.mark.slow
def test_a_tester_is_named_only_while_they_agree(game, version, client):
    def sources_after(link, **typed):
        open_form(client, link.get_absolute_url()).send(favorite="Good.", **typed)
        add_quote(game, game.responses.last().answers.get().pk)
        return [source.partition(",")[0] for _, source in quoted(game)]

    playtest = create_playtest(game, version, ["Ada", "Bo"], seat_order_known=True)
    shared, (ada, bo) = feedback_link(playtest), playtest.seated
    sources_after(shared, name="Cy")
    sources_after(shared, name="Di", may_name="yes")
    # Whoever picked Ada's seat cannot agree for her.
    sources_after(shared, seat=ada.pk, may_name="yes")
    own = feedback_link(playtest, bo)
    assert sources_after(own, may_name="yes") == ["A tester", "Di", "A tester", "Bo"]
    assert sources_after(own)[-1] == "Bo"
    assert sources_after(own, may_name="no")[-1] == "A tester"
