from html import unescape

import pytest
from django.utils.html import strip_tags

from designlab.designs.team import set_visibility
from designlab.journal.models import Note, Problem
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Response
from tests.factories import client_of, make_draft, make_user, make_version


def as_read(html):
    return unescape(strip_tags(html))


def found(client, query):
    groups = client.get("/search/", {"q": query}).context["groups"]
    return {group["heading"]: [as_read(h["title"]) for h in group["hits"]] for group in groups}


@pytest.fixture
def notebook(game, owner):
    make_version(game, "1.0", "Élan added.", rules="# Moving\n\nSpend élan.", cards={"Élan": 1})
    make_version(game, "2.0", rules="# Moving\n\nSpend two élan.", cards={"Élan": 2})
    make_draft(game, rules="# Secret plan\n\nMore élan.")
    playtest = create_playtest(game, notes="Nobody used élan.")
    Response.objects.create(game=game, playtest=playtest).answers.create(
        question="fun", text="élan!"
    )
    Problem.objects.create(game=game, title="Élan is weak")
    Note.objects.create(author=owner, text="Unfiled élan")
    return game


def test_the_team_finds_each_thing_once_in_any_case(as_owner, notebook):
    assert found(as_owner, "ÉLAN") == {
        "Rules": ["Secret plan", "Moving"],
        "Cards": ["Élan"],
        "Change notes": ["1.0"],
        "Problems": ["Élan is weak"],
        "Notes": ["Unfiled élan"],
        "Playtests": ["Playtest"],
        "Feedback": ["Response from an unnamed tester"],
    }


def test_others_find_only_what_is_published_and_public(client, notebook):
    assert found(client_of(make_user("stranger")), "élan") == {}
    set_visibility(notebook, "link")
    assert found(client, "élan") == {}
    set_visibility(notebook, "public")
    assert found(client, "élan") == {
        "Rules": ["Moving"],
        "Cards": ["Élan"],
        "Change notes": ["1.0"],
    }


def test_a_teammate_does_not_find_my_unfiled_notes(notebook):
    assert "Notes" not in found(client_of(make_user("editor", notebook, "editor")), "élan")


def test_nothing_in_the_bin_is_found(as_owner, notebook):
    notebook.playtests.get().move_to_bin()
    assert {"Playtests", "Feedback"}.isdisjoint(found(as_owner, "élan"))


def test_a_phrase_is_matched_whole_and_shown_as_text(as_owner, game):
    make_version(game, "1.0", rules="# A\n\nPay 100% (<x>) **now** or never.\n\n# B\n\nor now")
    assert found(as_owner, '"now or"') == {"Rules": ["A"]}
    assert "<mark>(&lt;x&gt;)</mark>" in as_owner.get("/search/", {"q": "(<x>)"}).text


def test_an_excerpt_has_whole_words_and_no_marks(as_owner, game):
    table = "| Animal | Points |\n|---|---|\n| **Moose** | 35 |"
    make_version(game, "1.0", rules=f"# Scores\n\n{'before ' * 30}\n\n{table}\n\n{'after ' * 50}")
    (group,) = as_owner.get("/search/", {"q": "moose"}).context["groups"]
    excerpt = as_read(group["hits"][0]["excerpt"])
    assert set(excerpt.strip("…").split()) == {"before", "Animal", "Points", "Moose", "35", "after"}


def test_words_that_only_an_older_version_had_there_are_found(as_owner, game):
    make_version(game, "1.0", rules="# Set-up\n\nBid.\n\n# Play\n\nDraw.", cards={"Bid": 1})
    make_version(game, "2.0", rules="# Set-up\n\nDeal.\n\n# Play\n\nBid.", cards={"Moth": 1})
    assert found(as_owner, "bid") == {"Rules": ["Play", "Set-up"], "Cards": ["Bid"]}


def test_a_problem_is_found_by_its_fix_its_verdict_and_its_remarks(as_owner, game, version):
    problem = Problem.objects.create(game=game, title="Too slow")
    problem.attempts.create(version=version, change="A timer", verdict="failed", result="Rushed")
    problem.evidence.create(playtest=create_playtest(game), remark="Yawning")
    for query in ("timer", "rushed", '"did not help"', "yawning", "slow timer yawning"):
        assert found(as_owner, query) == {"Problems": ["Too slow"]}
    page = as_owner.get("/search/", {"q": "rushed"}).text
    assert "A timer · <mark>Rushed</mark> · Did not help" in page


def test_a_moment_is_not_found_while_its_game_is_in_play(as_owner, game):
    playtest = create_playtest(game, state="playing")
    playtest.moments.create(kind="bored", entry=0, text="I hold the ace")
    assert found(as_owner, "ace") == {}


def test_an_excerpt_shows_the_parts_in_which_the_word_was_found(as_owner, game):
    playtest = create_playtest(game, None, ["Moose", "Bo"], notes="Fine")
    playtest.seats.filter(number=2).update(team="Moose herd")
    answer = game.responses.create().answers.create(question="fun", text="Slow")
    game.tags.create(name="moose").answers.add(answer)
    groups = as_owner.get("/search/", {"q": "moose"}).context["groups"]
    excerpts = [as_read(hit["excerpt"]) for group in groups for hit in group["hits"]]
    assert excerpts == ["Fine · Moose · Moose herd", "Slow · moose"]
