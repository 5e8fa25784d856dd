"""One form, response or tag, open in two tabs."""

import pytest

from designlab.playtests.feedback.links import game_link
from designlab.playtests.feedback.questionnaires import save_questionnaire
from designlab.playtests.feedback.questions import QUESTIONS, Kind, Question
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.feedback.tags import add_tags
from designlab.playtests.models import Questionnaire
from tests.web.page_forms import form_in, open_form


@pytest.fixture
def own(owner):
    form = Questionnaire(account=owner)
    asked = [Question(f"own_{word}", f"{word}?", f"{word}?", Kind.TEXT) for word in ("Why", "How")]
    save_questionnaire(form, "Mine", [*asked, QUESTIONS["fun"]])
    return form


@pytest.fixture
def builders(as_owner, at, own):
    return [open_form(as_owner, at("edit_form", own.pk)) for _ in range(2)]


def wordings(own):
    return [each.wording for each in Questionnaire.objects.get(pk=own.pk).form.questions]


def test_changes_to_different_questions_are_both_kept(as_owner, own, builders):
    first, second = builders
    first.send(title="Ours", **{"q1-wording": "Why not?"})
    second = form_in(as_owner, second.send(change="add"))
    second.send(**{"q2-wording": "How so?", "q4-wording": "When?"})
    assert wordings(own) == ["Why not?", "How so?", QUESTIONS["fun"].wording, "When?"]
    assert Questionnaire.objects.get().title == "Ours"


@pytest.mark.slow
def test_two_rewordings_of_one_question_are_both_shown(as_owner, own, builders):
    first, second = builders
    first.send(**{"q1-wording": "Why not?"})
    page = second.send(**{"q1-wording": "Why ever?"})
    assert page.context["form"].clashes == (("Why?", "Why ever?", "Why not?"),)
    assert "Why ever?" not in wordings(own)
    form_in(as_owner, page).send()
    assert {"Why not?", "Why ever?"} < set(wordings(own))


@pytest.mark.slow
def test_corrections_of_different_values_are_both_kept(as_owner, at, game, playtest):
    given = {"fun": Given(value=4), "learn_time": Given(value=10)}
    response = record_response(game, given, playtest=playtest)
    first, second = (open_form(as_owner, at("correct_response", response.pk)) for _ in range(2))
    first.send(fun="2", about="")
    second.send(learn_time="20")
    assert "Saved meanwhile" in second.send(fun="5").text
    assert dict(response.answers.values_list("question", "number")) == {"fun": 2, "learn_time": 20}
    assert not playtest.responses.exists()


@pytest.mark.slow
def test_a_seats_answers_from_two_tabs_are_both_kept(client, playtest, seated):
    first, second = (open_form(client, seated) for _ in range(2))
    first.send(favorite="The moths", pick_fun="4")
    second.send(frustration="The end")
    answers = playtest.responses.get().answers.order_by("question")
    assert [one.text or one.number for one in answers] == ["The moths", "The end", 4]


@pytest.mark.slow
def test_a_stale_page_undoes_no_rename_or_choice_of_form(as_owner, at, game):
    add_tags(record_response(game, {"favorite": Given("Moths")}).answers.get(), "slow")
    for address, having, name, theirs, mine in [
        (at("feedback") + "?tag=slow", "Rename", "name", "downtime", "long"),
        (at("ask_testers"), "Form for new", "form", "quick-pulse", "design-analysis"),
    ]:
        stale = open_form(as_owner, address, having)
        stale.send(**{name: theirs})
        stale.send()
        assert "meanwhile" in stale.send(**{name: mine}).text
    assert (game.tags.get().name, game_link(game).form) == ("downtime", "quick-pulse")


@pytest.mark.slow
def test_moving_to_the_bin_from_a_second_device_is_no_failure(as_owner, at, game, playtest, own):
    response = record_response(game, {"fun": Given(value=4)}, playtest=playtest)
    for route, row in [("bin_response", response), ("bin_playtest", playtest), ("bin_form", own)]:
        assert [as_owner.post(at(route, row.pk)).status_code for _ in range(2)] == [302, 302]
