import datetime
from uuid import uuid4

from msgspec.structs import replace

from designlab.designs.attachments import add_picture
from designlab.designs.content import Art, Card, CardList, Content, Parameter
from designlab.designs.rules.sections import with_rules
from designlab.designs.versions.publishing import correct_version
from designlab.groups.models import ShelfPlay
from designlab.pitch.models import PitchPage
from designlab.playtests.feedback.pointers import Pointer
from designlab.playtests.feedback.questions import Kind, Question
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.log.results import Result, record_result_by_hand
from designlab.playtests.models import ChangeQuestions
from designlab.playtests.own_questions import encode_questions
from designlab.playtests.testers.erased_names import digest_of, note_erased_digests
from designlab.printing.looks import Look
from designlab.printing.setup import remember_look
from tests.factories import make_draft, make_version
from tests.journal.tables import finished_table
from tests.pictures import picture_bytes

AWKWARD = 'A "quote", a \\ and\na second line: 月'


def fill_game(game, version, owner):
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
    game.column_renames.create(version=second, list_key="klist", name="Points", former=AWKWARD)
    correct_version(second, label="2.0", date=None, parent=version, change_note=AWKWARD)
    earlier = make_version(game, "0.9", parent=second)
    correct_version(earlier, label="0.9", date=None, parent=None, change_note="")
    correct_version(version, label="1.0", date=version.date, parent=earlier, change_note="")
    draft = make_draft(game, second, rules="# Later")
    imported = draft.card_imports.create(file_name=AWKWARD, document="{}")
    draft.card_bases.create(card_import=imported, naming=["Name", ""], follows=[1], document="{}")
    playtest = create_playtest(
        game, second, ["Ada", ""], date=datetime.date(2024, 3, 1), measures={"laps": [1, 2.5]}
    )
    record_result_by_hand(playtest, Result(winners=(1,), scores={1: 0, 2: -3.5}))
    playtest.group_key = uuid4()
    playtest.save(update_fields=["group_key"])
    ShelfPlay.objects.create(playtest=playtest, member_name="Classmate 月", group_name="Club")
    seat = playtest.seats.first()
    response = game.responses.create(
        playtest=playtest, version=second, seat=seat, tester=seat.tester
    )
    answer = response.answers.create(question="fun", text=AWKWARD, number=0)
    own = Question("own_pace", "Pace", AWKWARD, Kind.SCALE, ("slow", "fast"))
    ChangeQuestions.objects.create(version=second, document=encode_questions([own]))
    pointed = Given(value=2, pointer=Pointer(second.pk, "", "kcard", "Moth"), question=own)
    club = {"group_key": uuid4(), "group_name": "Club 月"}
    record_response(game, {own.key: pointed}, playtest=playtest, is_first_time=False, **club)
    game.tags.create(name="月").answers.add(answer)
    page = PitchPage.objects.create(
        game=game, version=second, description=AWKWARD, lists_left_out=["klist"], offers_rules=True
    )
    page.quotes.add(answer)
    game.erased_responses.create()
    saved = game.imports.create(kind="playtest", updated=1)
    saved.added_versions.add(second)
    saved.rows.create(playtest=playtest, before={"notes": AWKWARD})
    note_erased_digests([game], "salt", [digest_of("Gone", "salt")], game.created_at.date())
    game.own_measures.create(key="laps", name="Laps 月", kind="by_seat")
    note = game.notes.create(text=AWKWARD, tags="art, 月", version=draft)
    note.attachments.add(add_picture(game, picture_bytes(), "a.png", owner))
    playtest.photos.add(note.attachments.get())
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
