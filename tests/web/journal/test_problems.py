import pytest
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from designlab.designs.games import create_game
from designlab.designs.models import Game
from designlab.journal.evidence import lines_at
from designlab.journal.problems import give_verdict, name_attempt, open_problem, verdicts_due
from designlab.library.samples import load_samples
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.recording import create_playtest
from designlab.web.journal.attempts import save_problems_tried
from tests.factories import make_draft, make_version
from tests.journal.tables import finished_table

RULES = "# Set-up\n\nDeal 7 cards each.\n\n# Winning\n\nThe first to 12 points wins.\n"


@pytest.fixture
def playtest(game, version):
    return create_playtest(game, version, ["Ada"], notes="It dragged. Badly.")


@pytest.fixture
def answer(game, playtest):
    words = {"worst": Given("I had no cards to play. So I waited.")}
    return record_response(game, words, playtest=playtest, name="Ada").answers.get()


@pytest.fixture
def problem(game, version, answer):
    return open_problem(game, source=answer, section_key=version.content.section_keys[0])


def at(name, problem, *more):
    return reverse(name, args=[problem.game.slug, problem.pk, *more])


def test_one_post_opens_a_problem_from_an_answer_a_note_or_a_moment(
    game, version, playtest, answer, as_owner
):
    new = reverse("new_problem", args=[game.slug])
    assert f"{new}?answer={answer.pk}" in as_owner.get(playtest.get_absolute_url()).text
    note = game.notes.create(text="# Hands are *too* small", version=version)
    for source in ({"answer": answer.pk}, {"note": note.pk}, {"playtest": playtest.pk, "entry": 7}):
        assert as_owner.get(new, source).status_code == 200
        as_owner.post(new, source)
    opened = [(p.title, p.version, p.evidence.get().entry) for p in game.problems.order_by("pk")]
    assert opened == [
        ("I had no cards to play", version, None),
        ("Hands are too small", version, None),
        ("It dragged", version, 7),
    ]


def test_a_moment_in_a_log_is_flagged_and_quoted(game, version, as_owner):
    table = finished_table(game, version)
    log = as_owner.get(reverse("table_log", args=[game.slug, table.playtest_id])).text
    last = f"?playtest={table.playtest_id}&amp;entry={table.length - 1}"
    assert last in log
    new = reverse("new_problem", args=[game.slug]) + last.replace("&amp;", "&")
    page = as_owner.post(new, follow=True).text
    [line] = lines_at(table.playtest, table.length - 1)
    assert line in log
    assert line in page


def test_another_games_words_cannot_be_cited(owner, as_owner, playtest, answer):
    new = reverse("new_problem", args=[create_game(owner, "Other").slug])
    for source in ({"answer": answer.pk}, {"playtest": playtest.pk}, {"note": "²"}):
        assert as_owner.get(new, source).status_code == 404


def test_a_problem_needs_a_title_and_keeps_what_was_typed(game, as_owner):
    page = as_owner.post(reverse("new_problem", args=[game.slug]), {"text": "Long story"}).text
    assert "Say what the problem is" in page
    assert "Long story" in page


def test_the_page_tells_quote_then_change_then_result(game, problem, as_owner):
    fix = make_version(game, "2.0", "Bigger hands.", rules=RULES)
    as_owner.post(at("name_attempt", problem), {"version": fix.pk})
    attempt = problem.attempts.get()
    assert "Did it work?" not in as_owner.get(game.get_absolute_url()).text

    create_playtest(game, fix)
    assert "Did it work?" in as_owner.get(game.get_absolute_url()).text
    assert "Did 2.0 fix it?" in as_owner.get(problem.get_absolute_url()).text
    verdict = {"verdict": "fixed", "result": "Nobody waited."}
    page = as_owner.post(at("verdict", problem, attempt.pk), verdict, follow=True).text

    told = ["So I waited.", "Bigger hands.", "<ins>7</ins>", "Fixed it", "Nobody waited."]
    assert sorted(told, key=page.index) == told
    assert "points wins" not in page
    assert game.problems.get().status == "fixed"
    assert "Did it work?" not in as_owner.get(game.get_absolute_url()).text


def test_no_verdict_is_asked_for_while_the_game_is_still_being_played(game, problem):
    attempt = name_attempt(problem, make_version(game, "2.0"))
    create_playtest(game, attempt.version, state="playing")
    assert verdicts_due(game) == []


def test_taking_back_the_only_fix_reopens_the_problem(game, problem, as_owner):
    attempt = name_attempt(problem, make_version(game, "2.0"))
    give_verdict(attempt, "fixed")
    as_owner.post(at("withdraw_attempt", problem, attempt.pk))
    assert game.problems.get().status == "open"


def test_a_problem_that_is_back_stays_so_when_its_old_verdict_is_reworded(game, problem, as_owner):
    attempt = name_attempt(problem, make_version(game, "2.0"))
    give_verdict(attempt, "fixed")
    as_owner.post(at("problem_status", problem), {"status": "back"})
    as_owner.post(at("verdict", problem, attempt.pk), {"verdict": "fixed", "result": "Briefly"})
    assert game.problems.get().status == "back"
    assert problem.title in as_owner.get(reverse("log_playtest", args=[game.slug])).text


def test_the_next_version_can_be_named_before_it_exists(game, version, problem, as_owner):
    as_owner.post(at("name_attempt", problem), {"version": "", "change": "Deal more"})
    draft = problem.attempts.get().version
    assert (draft.is_draft, draft.parent) == (True, version)


def test_publishing_can_tick_and_untick_problems(game, problem, rf):
    draft, other = make_draft(game), open_problem(game, "Other")
    name_attempt(other, draft)
    ticks = render_to_string(
        "journal/_tries_to_fix.html", {"version": draft, "request": rf.get("/")}
    )
    assert f'value="{other.pk}" checked' in ticks
    assert f'value="{problem.pk}">' in ticks
    assert f'name="tried_before" value="{other.pk}"' in ticks
    meanwhile = name_attempt(open_problem(game, "Named in another tab"), draft).problem
    sent = {"tries_to_fix": ["", problem.pk], "tried_before": other.pk}
    save_problems_tried(rf.post("/", sent), draft)
    assert {attempt.problem for attempt in draft.attempts.all()} == {problem, meanwhile}


def test_a_new_fix_goes_to_the_main_line_and_not_to_a_newer_branch(game, version, as_owner):
    main = make_version(game, "2.0", rules="Main")
    make_draft(game, make_version(game, "1.0-solo", parent=version, rules="Solo"))
    problem = open_problem(game, "Slow", version=version)
    assert as_owner.get(at("name_attempt", problem)).context["form"]["version"].initial == main
    as_owner.post(at("name_attempt", problem), {"version": ""})
    assert problem.attempts.get().version.parent == main


def test_evidence_is_added_once_and_hidden_while_its_source_is_binned(problem, answer, as_owner):
    as_owner.post(at("add_evidence", problem), {"answer": answer.pk})
    as_owner.post(at("add_evidence", problem), {"remark": "Again on Friday"})
    assert problem.evidence.count() == 2
    answer.response.playtest.move_to_bin()
    page = as_owner.get(problem.get_absolute_url()).text
    assert "Again on Friday" in page
    assert "So I waited" not in page


def test_more_problems_cost_no_more_queries(game, playtest, answer, as_owner):
    fix, counts = make_version(game, "2.0"), []
    for source in (answer, playtest, game.notes.create(text="Slow")):
        name_attempt(open_problem(game, source=source), fix)
        with CaptureQueriesContext(connection) as queries:
            as_owner.get(reverse("journal", args=[game.slug]))
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_the_samples_tell_their_stories_to_anyone(db, client):
    load_samples()
    idle = Game.objects.get(slug="red-handed").problems.get(title__contains="idle")
    page = client.get(idle.get_absolute_url()).text
    assert "<h4>Lights Out</h4>" in page
    assert "No verdict yet" in page
    page = client.get(reverse("journal", args=["the-hunt"])).text
    told = ["Trial 1 was unbalanced", "Changed in 2.0", "Fixed it", "Trial 2 was fairer"]
    assert sorted(told, key=page.index) == told
    assert "Ours, not the designer" in page
