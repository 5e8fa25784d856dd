import json
from uuid import uuid4

import pytest
from django.apps import apps
from django.urls import reverse

from designlab.designs.attachments import add_picture, file_path
from designlab.designs.games import create_game
from designlab.designs.versions.history import latest_version
from designlab.formats.feedback import read_feedback
from designlab.formats.plays import read_plays
from designlab.journal.problems import open_problem
from designlab.library.erasure.repeating import repeat_erasures
from designlab.library.format import read_folder, read_game
from designlab.library.models import Erasure
from designlab.library.samples import notebook_folders
from designlab.playtests.feedback.pointers import Pointer
from designlab.playtests.feedback.questions import Question
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.importing.feedback import import_feedback
from designlab.playtests.importing.plays import import_plays
from designlab.playtests.importing.uploads import keep_upload
from designlab.playtests.listing import names_at
from designlab.playtests.log.blind_plays import log_blind_play
from designlab.playtests.log.by_hand import Sitter, TypedPlay
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.log.results import result_of
from designlab.playtests.models import Answer
from designlab.playtests.testers.erased_names import ErasedNames
from designlab.playtests.testers.register import tester_named as named
from designlab.tables import play
from designlab.tables.log import reading
from games.engine import TABLE
from tests.factories import client_of, make_user, make_version
from tests.pictures import picture_bytes
from tests.tables.helpers import fresh, lobby, started

PLAYS = b"""Date,Players,Scores,Teams,Winner,Outcome
2025-03-01,Quilla/Bo,20+3/9,Quilla's;Rest,Quilla,Quilla quit"""
REVIEW = b"Name: Quilla\n1. Was it fun? Secretly I wept. Twice.\n2. Would you play again? No"


def rows_holding(*words):
    """Searches every row of the database."""
    rows = (repr(row) for model in apps.get_models() for row in model._base_manager.values())
    return [row for row in rows if any(word.casefold() in row.casefold() for word in words)]


@pytest.fixture
def erase(as_owner, game, django_capture_on_commit_callbacks, monkeypatch):
    """Through the page, with what it ticks by itself."""
    # A test's own transaction rules this out.
    monkeypatch.setattr("designlab.library.erasure.erasing._overwrite_deleted_rows", lambda: None)

    def send(name, client=as_owner, **changed):
        address = reverse("erase_tester", args=[game.slug, named(game, name).pk])
        traces = client.get(address).context["traces"]
        ticked = {
            "mention": [one.key for one in traces.mentions if one.is_sure],
            "photo": [one.pk for one in traces.photos],
        }
        with django_capture_on_commit_callbacks(execute=True):
            assert client.post(address, ticked | changed).status_code == 302
        return traces

    return send


def test_nothing_of_theirs_is_left_and_importing_again_brings_nothing_back(owner, game, erase):
    for each in (game, create_game(owner, "Fog")):
        import_plays(each, read_plays(PLAYS).plays)
        import_feedback(each, read_feedback(REVIEW).reviews)
    each.move_to_bin()
    response = game.responses.get()
    open_problem(game, source=response.answers.get(question="fun"))
    response.move_to_bin()
    kept = record_response(game, {"fun": Given("Quilla was slow", 4)}, name="Bo")
    keep_upload(game, PLAYS, "log.csv")
    erase("Quilla")
    assert import_feedback(game, read_feedback(REVIEW).reviews) == 0
    assert import_plays(game, read_plays(PLAYS).plays) == 0
    assert rows_holding("Quilla", "wept") == []
    assert not game.uploads.exists()
    playtest = game.playtests.get()
    result = result_of(playtest)
    assert (names_at(playtest), result.scores, result.winners) == (["", "Bo"], {1: 23, 2: 9}, (1,))
    assert [(one.text, one.value) for one in kept.answers.all()] == [("[erased] was slow", 4)]


def test_their_name_goes_from_what_an_answer_points_at(game, erase):
    create_playtest(game, None, ["Quilla"])
    pointed = Given("Unclear", pointer=Pointer(pointer_name="Quilla's house rule"))
    answers = record_response(game, {"frustration": pointed}, name="Bo").answers
    erase("Quilla")
    assert answers.get().pointer_name == "[erased]'s house rule"


def test_a_question_that_names_them_is_listed_once_and_still_reads(game, erase):
    create_playtest(game, None, ["Quilla"])
    asked = Question("own_who", "Who", "Did Quilla teach well?")
    for name in ("Bo", "Cy"):
        record_response(game, {asked.key: Given("Yes", question=asked)}, name=name)
    assert len(erase("Quilla").mentions) == 1
    assert {one.asked.wording for one in Answer.objects.all()} == {"Did [erased] teach well?"}


def test_a_game_knows_which_names_were_erased_without_holding_them(owner, game, erase):
    create_playtest(game, None, ["Quilla Ng", "Bo"])
    erase("Quilla Ng")
    erased = ErasedNames(game)
    assert [name in erased for name in (" quilla  NG", "Quilla", "Bo", "")] == [True, *[False] * 3]
    assert "Quilla Ng" not in ErasedNames(create_game(owner, "Fog"))
    assert rows_holding("Quilla") == []


def test_an_erasure_that_a_restore_repeats_keeps_its_own_day(game, erase):
    create_playtest(game, None, ["Quilla"])
    erase("Quilla")
    record = json.loads(Erasure.objects.get().document) | {"at": "2020-06-15T12:00:00Z"}
    Erasure.objects.all().delete()
    game.erased_names.all().delete()
    repeat_erasures({"a file": json.dumps(record).encode()})
    assert f"{game.erased_names.get().erased_on:%Y-%m}" == "2020-06"


def test_tags_that_differed_only_by_a_name_stay_apart(game, erase):
    create_playtest(game, None, ["Quilla", "Zed"])
    for name in ("Quilla", "Zed"):
        game.tags.create(name=f"ask {name}")
        erase(name)
    assert [tag.name for tag in game.tags.all()] == ["ask [erased]", "ask [erased] 2"]


def test_a_tester_called_fun_does_not_rename_the_question_of_that_key(game, erase):
    create_playtest(game, None, ["fun"])
    answers = record_response(game, {"fun": Given(value=2)}, name="Bo").answers
    assert (erase("fun").mentions, answers.get().question) == ([], "fun")


def test_unticked_mentions_and_photos_are_kept(owner, game, erase):
    playtest = create_playtest(game, None, ["Will"], notes="It will do")
    group, board, own = (
        add_picture(game, picture_bytes((n, n)), "a.png", owner) for n in (5, 6, 7)
    )
    playtest.photos.add(group, board)
    playtest.moments.create(
        seat=playtest.seats.get(), kind="bored", entry=0, text="Yawn", photo=own
    )
    make_version(game, "1.0", rules="Thanks to Will.")
    traces = erase("Will", photo=[group.pk])
    assert (traces.photos, list(map(str, traces.versions))) == ([group, board], ["1.0"])
    assert [file_path(one.key).exists() for one in (group, board, own)] == [False, True, False]
    assert (game.playtests.get().notes, rows_holding("Yawn")) == ("It will do", [])


def test_words_typed_in_a_move_leave_the_log_and_the_game_goes_on(owner, game, erase):
    heist = read_game(read_folder(notebook_folders()["games/samples/honey_heist/notebook"]), owner)
    version = make_version(game, "1.0", content=latest_version(heist).content)
    table, _ = started(game, version, names=("Quilla", "Bo"), mode="real")

    def describe(seat, words):
        with reading(fresh(table)) as played:
            offer = next(one for one in played.offers(seat) if one.verb == "describe")
        subject = next(iter(offer.fields["subject"].options))
        play.move(fresh(table), play.Tap(seat), offer.action(subject=subject, words=words))

    describe(0, "My own tragic past")
    describe(1, "Owes Quilla honey")
    erase("Quilla")
    describe(1, "Still here")
    assert rows_holding("Quilla", "tragic") == []
    with reading(fresh(table)) as played:
        said = [line.text.partition(": ")[2] for line in played.log(TABLE, 3)]
        assert (said, played.verify()) == (["[erased]", "Owes [erased] honey", "Still here"], None)


def test_a_co_owner_erases_only_from_the_games_that_they_own(owner, game, erase):
    private = create_game(owner, "Fog")
    for each in (game, private):
        create_playtest(each, None, ["Quilla"], notes="Quilla won")
        record_response(each, {"fun": Given(value=2)}, name="Quilla")
    assert list(erase("Quilla", client_of(make_user("partner", game, "owner"))).games) == [game]
    assert (game.responses.count(), private.responses.count()) == (0, 1)
    assert (names_at(private.playtests.get()), private.playtests.get().notes) == (
        ["Quilla"],
        "Quilla won",
    )


def test_their_groups_notes_on_a_blind_test_go_too(game, version, erase):
    link = game.feedback_links.create(kind="blind", version=version)
    log_blind_play(link, TypedPlay(players=[Sitter("Quilla")], notes="I wept"), uuid4())
    erase("Quilla")
    assert game.playtests.get().notes == "[erased]"


def test_a_phone_remembers_its_name_but_its_session_does_not(client, game):
    first, second = (lobby(game, names=(), seats=2)[0] for _ in range(2))
    client.post(reverse("join_table", args=[first.code]), {"name": "Quilla 小明"})
    assert "Quilla" not in repr(dict(client.session))
    assert 'value="Quilla 小明"' in client.get(reverse("join_table", args=[second.code])).text
