import datetime
import re
import tomllib

import pytest
from msgspec.structs import replace

from designlab.designs.attachments import add_picture, file_path
from designlab.designs.content import Art, Card, CardList, Content, Parameter
from designlab.designs.history import versions_of
from designlab.designs.lookup import find_version
from designlab.designs.sections import with_rules
from designlab.designs.versions import correct_version
from designlab.errors import Refusal
from designlab.library.format import read_game, read_zip, write_game, write_zip
from designlab.library.format.kinds import KINDS
from designlab.playtests.models import ChangeQuestions
from designlab.playtests.own_questions import encode_questions
from designlab.playtests.questions import Kind, Question
from designlab.playtests.recording import create_playtest
from designlab.playtests.responses import Given, Pointer, record_response
from designlab.playtests.results import Result, record_result_by_hand
from designlab.printshop.looks import Look
from designlab.printshop.setup import remember_look
from tests.factories import make_draft, make_user, make_version
from tests.journal.tables import begun_table, finished_table
from tests.pictures import picture_bytes

AWKWARD = 'A "quote", a \\ and\na second line: 月'


@pytest.fixture
def full(game, version, owner):
    """A game with a row of every kind."""
    cells = {"Key": "=1+1", "Name": AWKWARD, "Points": "-5", "Blank": ""}
    cards = CardList("klist", "A/B", tuple(cells), (Card("kcard", "'@Moth", 0, cells),))
    parameters = (Parameter("mode", "a", "Mode", ("a", "b")), Parameter("blank", ""))
    content = with_rules(
        Content(card_lists=(cards,), parameters=parameters, referee="x"), f"# Play\n\n{AWKWARD}"
    )
    content = replace(content, art=(Art("Moth 月.png", "a" * 32 + ".png", ("kcard",)),))
    remember_look(game, "klist", Look("story", "tarot", {AWKWARD: "text"}))
    second = make_version(game, "two", AWKWARD, content=content)
    correct_version(second, label="2.0", date=None, parent=version, change_note=AWKWARD)
    earlier = make_version(game, "0.9", parent=second)
    correct_version(earlier, label="0.9", date=None, parent=None, change_note="")
    correct_version(version, label="1.0", date=version.date, parent=earlier, change_note="")
    draft = make_draft(game, second, rules="# Later")
    playtest = create_playtest(
        game, second, ["Ada", ""], date=datetime.date(2024, 3, 1), measures={"laps": [1, 2.5]}
    )
    record_result_by_hand(playtest, Result(winners=(1,), scores={1: 0, 2: -3.5}))
    seat = playtest.seats.first()
    response = game.responses.create(
        playtest=playtest, version=second, seat=seat, tester=seat.tester
    )
    answer = response.answers.create(question="fun", text=AWKWARD, number=0)
    own = Question("own_pace", "Pace", AWKWARD, Kind.SCALE, ("slow", "fast"))
    ChangeQuestions.objects.create(version=second, document=encode_questions([own]))
    pointed = Given(value=2, pointer=Pointer(second.pk, "", "kcard", "Moth"), question=own)
    record_response(game, {own.key: pointed}, playtest=playtest, is_first_time=False)
    game.tags.create(name="月").answers.add(answer)
    game.erased_responses.create()
    game.own_measures.create(key="laps", name="Laps 月", kind="by_seat")
    note = game.notes.create(text=AWKWARD, tags="art, 月", version=draft)
    note.attachments.add(add_picture(game, picture_bytes(), "a.png", owner))
    problem = game.problems.create(title="Slow", version=second, card_key="kcard")
    problem.evidence.create(answer=answer)
    problem.evidence.create(note=note)
    problem.evidence.create(playtest=playtest, entry=0, remark="Here")
    problem.attempts.create(version=draft, change="Fewer cards")
    finished_table(game, version)
    playtest.patches.create(kind="rule", entry=0, after=AWKWARD, reason="Slow", taken_into=second)
    playtest.stretches.create(kind="paused", began_at=playtest.created_at)
    playtest.moments.create(
        seat=seat, kind="bored", entry=0, text=AWKWARD, photo=note.attachments.get()
    )
    return game


def stored(game):
    """Every row's own values, read without the writer."""
    skipped = {"id", "uuid"}
    return {
        kind.name: sorted(
            repr(
                [
                    str(getattr(row, f.name)) if f.is_relation else getattr(row, f.name)
                    for f in kind.model._meta.fields
                    if f.name not in skipped and f.name not in kind.left_out
                ]
            )
            for row in kind.rows(game)
        )
        for kind in KINDS
    }


def test_a_game_comes_back_whole_on_another_site(full, owner):
    rows, contents = stored(full), [v.content for v in versions_of(full, drafts=True)]
    assert [name for name, found in rows.items() if not found] == []
    files = write_game(full)
    file_path(full.attachments.get().key).unlink()
    full.delete()
    owner.delete()

    game = read_game(read_zip(write_zip(files), "game.zip"), make_user("other"))

    assert stored(game) == rows
    assert [v.content for v in versions_of(game, drafts=True)] == contents
    assert game.notes.get().attachments.get().is_picture
    assert game.tags.get().answers.get().text == AWKWARD
    assert find_version(game, "two").label == "2.0"
    assert write_game(game) == files


def test_beside_its_original_a_game_gets_new_uuids_and_keeps_its_testers(full, owner):
    rows = stored(full)
    game = read_game(write_game(full), owner)
    assert stored(game) == stored(full) == rows
    assert game.uuid != full.uuid
    assert game.slug != full.slug
    assert owner.testers.count() == 1


def test_the_bin_stays_behind_with_what_depends_on_it(full, owner):
    full.playtests.get(source="typed").move_to_bin()
    full.versions.get(is_draft=True).move_to_bin()
    files = write_game(full)
    game = read_game(files, owner)
    assert not re.search(rb"Ada|# Later", b"".join(files.values()))
    assert not game.responses.exists()
    assert game.notes.get().version is None
    assert game.problems.get().evidence.get().note == game.notes.get()


def test_an_export_holds_no_secret_link(full):
    files = write_game(full)
    assert tomllib.loads(files["game.toml"].decode())["format"] == 1
    assert full.share_token.encode() not in b"".join(files.values())


def test_a_game_still_in_play_keeps_its_log_secret(game, version):
    begun_table(game, version)
    assert not [path for path in write_game(game) if path.startswith("logs/")]


def test_a_damaged_log_is_refused_by_name(full, owner):
    files = write_game(full)
    [path] = [path for path in files if path.startswith("logs/")]
    for damaged in (b"[]", files[path][:-9], files[path].partition(b"\n")[0]):
        with pytest.raises(Refusal, match=f"{path} is not a table's log"):
            read_game(files | {path: damaged}, owner)
