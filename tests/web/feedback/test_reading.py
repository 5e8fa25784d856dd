import csv
import datetime

import pytest

from designlab.formats.feedback import read_feedback
from designlab.playtests.feedback.pointers import Targets
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.feedback.tags import add_tags
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Answer, Bookmark
from tests.factories import client_of, make_draft, make_user, make_version


def said(game, words, **details):
    return record_response(game, {"frustration": Given(words)}, **details).answers.get()


def words_on(page):
    return sorted(a.text for response in page.context["page"] for a in response.answers.all())


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("seat=1", ["loser"]),
        ("result=won", ["winner"]),
        ("result=lost", ["loser"]),
        ("first=yes", ["winner"]),
        ("first=no", ["loser"]),
        ("tag=slow", ["anonymous"]),
        ("result=won&first=no", []),
        ("seat=x&tag=gone", ["anonymous", "loser", "winner"]),
    ],
)
def test_filters(as_owner, at, game, playtest, query, found):
    for words, seat in zip(("loser", "winner"), playtest.seats.all(), strict=True):
        said(game, words, playtest=playtest, seat=seat, is_first_time=seat.won)
    add_tags(said(game, "anonymous"), "slow")
    assert words_on(as_owner.get(f"{at('feedback')}?{query}")) == found
    page = as_owner.get(f"{at('feedback')}?question=frustration&{query}").context["page"]
    assert sorted(answer.text for answer in page) == found


def test_what_is_new_stays_marked_for_one_visit_of_one_member(as_owner, at, game):
    def new(client):
        return words_on(client.get(at("feedback"), {"new": "on"}))

    said(game, "old")
    assert "1 new</a>" in as_owner.get(at("game")).text
    assert new(as_owner) == new(as_owner) == ["old"]
    Bookmark.objects.update(looked_at=game.created_at - datetime.timedelta(hours=1))
    said(game, "fresh")
    assert new(as_owner) == ["fresh"]
    as_owner.post(at("mark_feedback_read"))
    assert new(as_owner) == []
    assert new(client_of(make_user("mate", game, "viewer"))) == ["fresh", "old"]


def test_tags_count_each_response_once_per_version(as_owner, at, game, version):
    second = make_version(game, "2.0")
    twice = record_response(game, {"fun": Given("a"), "favorite": Given("b")}, version=version)
    binned = said(game, "binned", version=version)
    for answer in (*twice.answers.all(), said(game, "c", version=version), binned):
        as_owner.post(at("tag_answer", answer.pk), {"add": "Downtime , downtime,"})
    binned.response.move_to_bin()
    said(game, "fine", version=second)
    ((tag, cells),) = as_owner.get(at("feedback"), {"tags": ""}).context["rows"]
    counted = [(column[0], count, len(column[1])) for column, count in cells]
    assert (tag.name, counted) == ("Downtime", [(second, 0, 1), (version, 2, 2)])
    compared = as_owner.get(at("compare"), {"a": "1.0", "b": "2.0"})
    assert "<td>2 of 2</td><td>0 of 1</td>" in compared.text


def test_tags_merge_and_go_with_their_last_answer(as_owner, at, game):
    first, second = said(game, "a"), said(game, "b")
    add_tags(first, "slow, luck")
    add_tags(second, "long")
    as_owner.post(at("change_tag", second.tags.get().pk), {"name": "SLOW"})
    as_owner.post(at("tag_answer", first.pk), {"remove": "luck"})
    assert {tag.name: tag.answers.count() for tag in game.tags.all()} == {"slow": 2}
    refused = as_owner.post(at("tag_answer", first.pk), {"add": "ok, " + "x" * 41})
    assert "at most 40 characters" in refused.text
    assert game.tags.count() == 1


def test_a_pointer_is_read_by_label_or_name_or_kept_as_typed(client, version, shared):
    typed = {"frustration": "Rules: Winning", "favorite": " moth", "interaction": "page 3"}
    client.post(shared, {f"about_{key}": words for key, words in typed.items()})
    assert {
        a.question: (a.section_key, a.card_key, a.pointer_name) for a in Answer.objects.all()
    } == {
        "frustration": (version.content.section_keys[1], "", "Winning"),
        "favorite": ("", version.content.card_lists[0].cards[1].key, "Moth"),
        "interaction": ("", "", "page 3"),
    }


def test_sections_with_one_name_can_be_told_apart(game):
    targets = Targets(make_version(game, "1", rules="# Example\n\nA\n\n# Example\n\nB"))
    keys = [targets.named(f"Rules: Example{end}").section_key for end in ("", " (2)")]
    assert tuple(keys) == targets.version.content.section_keys


def test_the_rules_show_where_people_got_stuck(client, as_owner, at, game, version, shared):
    client.post(shared, {"frustration": "Ties?", "about_frustration": "Winning"})
    client.post(shared, {"favorite": "Lovely", "about_favorite": "Moth"})
    page = as_owner.get(at("version_rules", "1.0")).text
    assert "1 tester got stuck here</summary>" in page
    assert "<bdi>Moth</bdi>: 1 answer points here" in page
    make_draft(game, rules=version.content.rules.replace("Winning", "The end"))
    assert "1 tester got stuck here in earlier versions" in as_owner.get(at("rules")).text
    for response in game.responses.all():
        response.move_to_bin()
    assert "stuck" not in as_owner.get(at("version_rules", "1.0")).text


def test_a_response_moves_to_the_right_play(as_owner, at, game, playtest):
    response = said(game, "a", playtest=playtest, seat=playtest.seats.first()).response
    right = create_playtest(game, make_version(game, "2.0"))
    as_owner.post(at("correct_response", response.pk), {"about": right.pk})
    response.refresh_from_db()
    assert (response.playtest, response.version, response.seat) == (right, right.version, None)


def test_reading_needs_no_more_queries_as_answers_grow(as_owner, at, game, playtest, same_queries):
    pointer = Targets(playtest.version).named("Winning")

    def grow():
        for seat in playtest.seats.all():
            given = {"frustration": Given("Hm", pointer=pointer)}
            response = record_response(game, given, playtest=playtest, seat=seat)
            add_tags(response.answers.get(), f"tag {response.pk}")

    grow()
    pages = [at("feedback") + query for query in ("", "?question=frustration", "?tags")]
    pages += [at("rules"), playtest.get_absolute_url()]
    for address in pages:
        as_owner.get(address)
    same_queries(as_owner, pages, grow)


def test_exports_hold_tags_and_pointers_which_do_not_import_as_answers(
    as_owner, at, game, playtest
):
    given = {"frustration": Given("Ties", pointer=Targets(playtest.version).named("Winning"))}
    details = {"playtest": playtest, "seat": playtest.seats.first(), "is_first_time": True}
    add_tags(record_response(game, given, **details).answers.get(), "endgame")
    file = as_owner.get(at("export_responses")).content
    (row,) = csv.DictReader(file.decode("utf-8-sig").splitlines())
    assert (row["First time"], row["Points at"], row["Tags"]) == ("yes", "Winning", "endgame")
    (review,) = read_feedback(file).reviews
    assert list(review.answers) == ["frustration"]
