import pytest

from designlab.playtests.feedback.links import choose_form, feedback_link, game_link
from designlab.playtests.feedback.questionnaires import change_questions_of
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Answer, Questionnaire
from tests.factories import make_draft, make_version

TENSE = {"wording": "How tense was it?", "kind": "scale", "low": "calm", "high": "nail-biting"}
BEST = {"wording": "Best suit?", "kind": "choice", "options": "Moths\r\n Lanterns \r\n\r\nMoths"}


def typed(*rows, **more):
    fields = {f"q{n}-{name}": v for n, row in enumerate(rows, 1) for name, v in row.items()}
    return {"title": "Mine", **fields, **more}


@pytest.fixture
def own(as_owner, at, playtest):
    as_owner.post(at("new_form"), typed(TENSE, {"wording": ""}, BEST, {"key": "fun"}))
    own = Questionnaire.objects.get()
    as_owner.post(at("change_feedback_link", feedback_link(playtest).pk), {"form": own.uuid})
    return own


def test_own_questions_are_asked_and_stored_with_their_kinds(client, own, shared, seated):
    tense, best, fun = own.form.questions
    assert (tense.ends, best.options) == (("calm", "nail-biting"), ("Moths", "Lanterns"))
    assert "nail-biting" in client.get(seated).text
    client.post(shared, {tense.key: "4/5, at the end", f"pick_{best.key}": "Moths", "fun": "2"})
    assert {a.asked: a.value for a in Answer.objects.all()} == {tense: 4, best: "Moths", fun: 2}


@pytest.mark.parametrize(
    ("edit", "pools"),
    [
        ({}, True),
        ({"wording": "how tense was it", "title": "Tension"}, True),
        ({"wording": "How tense was the end?", "same": "on"}, True),
        ({"wording": "How long was it?"}, False),
        ({"low": "nail-biting", "high": "calm"}, False),
        ({"kind": "yes_no", "same": "on"}, False),
    ],
)
def test_editing_never_alters_an_old_answer(client, as_owner, at, own, shared, edit, pools):
    tense = own.form.questions[0]
    client.post(shared, {f"pick_{tense.key}": "4"})
    as_owner.post(at("edit_form", own.pk), typed(TENSE | {"key": tense.key} | edit))
    own.refresh_from_db()
    assert (own.form.questions[0].key == tense.key) == pools
    own.delete()
    answer = Answer.objects.get()
    assert (answer.asked, answer.value) == (tense, 4)
    assert tense.wording in as_owner.get(at("feedback"), {"question": tense.key}).text
    assert tense.wording in as_owner.get(at("export_responses")).getvalue().decode()


def test_a_form_that_is_open_while_it_is_edited_loses_nothing(client, own, playtest, shared):
    key = own.form.questions[0].key
    shown = client.get(shared).context["form"]["shown"].value()
    choose_form(feedback_link(playtest), "quick-pulse")
    client.post(shared, {"shown": shown, key: "Very"})
    assert Answer.objects.get().asked.wording == TENSE["wording"]


def test_own_questions_are_compared(client, as_owner, at, game, own, shared):
    key, best, _ = (question.key for question in own.form.questions)
    later = feedback_link(create_playtest(game, make_version(game, "2.0")))
    choose_form(later, str(own.uuid))
    for address, pick in ((shared, 2), (later.get_absolute_url(), 5)):
        client.post(address, {f"pick_{key}": pick, key: "words", best: "moths"})
    page = as_owner.get(at("compare"), {"a": "1.0", "b": "2.0"}).text
    assert page.count('<dt>Moths</dt><dd style="--share: 100">×1') == 2
    assert "Average rating, from calm to nail-biting" in page
    assert f"<h3>{TENSE['wording']}</h3>" in page


@pytest.mark.parametrize(
    ("change", "order"),
    [("up 2", "BAC"), ("down 2", "ACB"), ("remove 1", "BC"), ("up 1", "ABC"), ("up 9", "ABC")],
)
def test_buttons_rearrange_and_save_nothing(as_owner, at, change, order):
    page = as_owner.post(at("new_form"), typed(*({"wording": w} for w in "ABC"), change=change))
    assert "".join(row["wording"].value() for row in page.context["form"].rows) == order
    assert not Questionnaire.objects.exists()


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ([{"wording": ""}], "at least one question"),
        ([BEST | {"options": "Moths"}], "from 2 to 12 options"),
        ([BEST | {"wording": ""}], "Write the question"),
        ([{"key": "fun"}, {"key": "fun"}], "asked twice"),
    ],
)
def test_a_faulty_form_is_refused_as_typed(as_owner, at, rows, why):
    page = as_owner.post(at("new_form"), typed(*rows))
    assert why in page.text
    assert 'value="Mine"' in page.text
    assert not Questionnaire.objects.exists()


def test_new_playtests_ask_the_games_form(as_owner, at, game, version, playtest, shared):
    as_owner.post(at("change_feedback_link", game_link(game).pk), {"form": "quick-pulse"})
    later = create_playtest(game, version, ["Ana"])
    assert feedback_link(later, later.seats.get()).form == "quick-pulse"
    assert feedback_link(playtest).form == "playtest-review"


def test_change_questions_come_first_for_their_version_only(client, as_owner, at, game, shared):
    draft = make_draft(game, rules="New")
    as_owner.post(at("change_questions", draft.ref), typed(TENSE))
    address = feedback_link(create_playtest(game, draft)).get_absolute_url()
    asked = client.get(address).context["form"].questions
    assert [one.key for one in asked[:2]] == [change_questions_of(draft)[0].key, "fun"]
    assert TENSE["wording"] not in client.get(shared).text


def test_an_option_keeps_its_own_capitals(client, as_owner, at, playtest, shared):
    as_owner.post(at("new_form"), typed(BEST | {"options": "pH cards\ndice"}))
    form = Questionnaire.objects.get().form
    choose_form(feedback_link(playtest), form.key)
    key = form.questions[0].key
    client.post(shared, {f"pick_{key}": "pH cards"})
    for page in (client.get(shared), as_owner.get(at("feedback"), {"question": key})):
        assert ">Dice<" in page.text
        assert "PH cards" not in page.text
