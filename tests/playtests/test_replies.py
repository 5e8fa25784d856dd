import pytest
from django.utils import timezone
from msgspec.structs import replace

from designlab.designs.content import Parameter
from designlab.designs.games import create_game
from designlab.designs.versions.publishing import correct_version
from designlab.errors import Refusal
from designlab.formats.replies import read_replies
from designlab.library.erasure.erasing import erase_tester
from designlab.playtests.feedback.link_subjects import latest_playtest
from designlab.playtests.feedback.questions import Kind, Question
from designlab.playtests.feedback.tags import add_tags
from designlab.playtests.importing.undoing import imports_of, undo_import
from designlab.playtests.models import Answer, Playtest
from designlab.playtests.own_questions import encode_question
from designlab.playtests.replies.importing import ReplyChoices, import_replies, try_replies
from tests.factories import make_version
from tests.replies import play, reply, response


def take(game, *texts, **choices):
    replies = read_replies("\n".join(texts).encode())
    return import_replies(game, replies, ReplyChoices(**choices))


def fates(taken):
    return " ".join(one.fate for one in taken.entries)


def seats(playtest):
    return [(str(seat), seat.score, seat.won) for seat in playtest.seats.all()]


def said(game):
    answers = Answer.objects.filter(response__game=game).order_by("response", "question")
    return [(one.question, one.text, one.value) for one in answers]


def test_plays_are_blind_and_have_their_responses_whatever_the_label_is_now(game, version):
    own = Question("own_1", "Wicks", "Enough wicks?", Kind.CHOICE, options=("Few", "Many"))
    answers = {"own_1": ["", "Many"], "learn_time": ["ten minutes"]}
    answers["unclear_rule"] = ["Ties?", "", "Rules: Winning"]
    text = reply(
        version,
        [play(minutes="1h 5m", in_order=True, date=str(timezone.localdate()))],
        [response(about=1, seat=2, answers=answers, first_time=True), response(2, name="Cy")],
        questions=[encode_question(own)],
    )
    correct_version(version, label="first", date=None, parent=None, change_note="")
    make_version(game, "1.0")

    assert fates(take(game, text)) == "new new new"

    playtest, (bens, cys) = game.playtests.get(), game.responses.order_by("pk")
    assert (playtest.version, playtest.kind, playtest.minutes) == (version, "blind", 65)
    assert seats(playtest) == [("Ana", 12, True), ("Ben", 9, False)]
    assert (bens.playtest, bens.known_seat, str(bens.tester)) == (playtest, 2, "Ben")
    assert (cys.playtest, cys.version, str(cys.tester)) == (None, version, "Cy")
    stored = {one.question: one for one in bens.answers.all()}
    assert (stored["own_1"].asked, stored["own_1"].value) == (own, "Many")
    assert stored["learn_time"].value == 10
    assert stored["unclear_rule"].section_key == version.content.section_keys[-1]
    assert latest_playtest(game) is None


def test_the_same_a_later_and_an_older_reply_count_once(game, version):
    first = reply(version, [play()], [response(about=1)])
    corrected = play(at=2, seats=[["Ana", "2"], ["Ben", "9"]])
    later = reply(version, [corrected, play(2)], [response(about=1), response(2, about=2)])

    assert fates(take(game, first, first)) == "new new"
    assert fates(take(game, first)) == "known known"
    assert fates(take(game, later, first)) == "changed new known new"
    assert fates(take(game, first)) == "known known"

    one, two = game.playtests.order_by("pk")
    assert seats(one) == [("Ana", 2, False), ("Ben", 9, True)]
    assert (one.responses.count(), two.responses.count()) == (1, 1)


def test_a_correction_can_clear_things_and_is_undone_whole(game, version, owner):
    option = Parameter("mode", "calm", choices=("calm", "storm"))
    version = make_version(game, "2", content=replace(version.content, parameters=(option,)))
    answers = {"fun": ["Slow", "2"], "play_again": ["", "no"]}
    first = play(abandoned=True, notes="Oops", options={"mode": "calm"})
    take(game, reply(version, [first], [response(about=1, seat=1, answers=answers)]))

    def state():
        playtest, answered = game.playtests.get(), game.responses.get()
        details = (playtest.state, playtest.notes, playtest.options, str(answered.tester))
        return *details, seats(playtest), said(game)

    before = state()
    three = [["Ana", "12"], ["Ben", "9"], ["Cy", "30"]]
    second = play(at=2, seats=three, options={"mode": "storm"})
    take(game, reply(version, [second], [response(at=2, about=1, seat=3)]))
    assert state() == (
        *("finished", "", {"mode": "storm"}, "Cy"),
        [("Ana", 12, False), ("Ben", 9, False), ("Cy", 30, True)],
        [("fun", "Tense to the end", 4)],
    )

    assert undo_import(imports_of(game)[0]) == (0, 2, 0)
    assert state() == before
    assert undo_import(imports_of(game)[1]) == (2, 0, 0)
    assert [*game.playtests.all(), *game.responses.all(), *owner.testers.all()] == []


def test_undo_keeps_a_tagged_response_and_its_play(game, version):
    text = reply(version, [play(), play(2)], [response(about=1)])
    take(game, text)
    add_tags(Answer.objects.get(), "pace")
    assert undo_import(imports_of(game)[0]) == (1, 0, 2)
    assert fates(take(game, text)) == "known new known"


def test_the_teams_own_change_is_kept_unless_the_reply_is_chosen(game, version):
    take(game, reply(version, [play(notes="First")]))
    game.playtests.update(notes="The designer's")
    text = reply(version, [play(at=2, notes="Second", minutes="30")])

    assert take(game, text, settles_clashes=False).has_clashes
    assert game.playtests.values_list("notes", "minutes").get() == ("The designer's", 30)
    take(game, text, reply_wins_clashes=True)
    assert game.playtests.get().notes == "Second"


def test_a_play_that_two_testers_logged_counts_once(game, version):
    anas = reply(version, [play(notes="Close")], [response(about=1, seat=1)])
    his = play(2, seats=[["ben", "9"], ["Ana", "12"]], notes="Too long", minutes="50")
    bens = reply(version, [his], [response(2, about=2, seat=1)])
    apart = ReplyChoices(not_twins=[his["id"]])

    assert fates(try_replies(game, read_replies((anas + bens).encode()), apart)).count("new") == 4
    assert fates(take(game, anas, bens)) == "new twin new new"
    assert fates(take(game, bens)) == "known known"

    playtest = game.playtests.get()
    assert (playtest.notes, playtest.minutes) == ("Close\n\nToo long", 50)
    assert [str(one.tester) for one in playtest.responses.order_by("pk")] == ["Ana", "Ben"]
    assert undo_import(imports_of(game).get()) == (3, 0, 0)


def test_a_response_from_another_phone_finds_its_play_by_name(game, version):
    elsewhere = [response(name="ben", play="elsewhere"), response(2, name="Cy", play="elsewhere")]
    take(game, reply(version, [], elsewhere), reply(version, [play()]))
    assert [str(one.seat) for one in game.responses.order_by("pk")] == ["Ben", "None"]


def test_a_response_that_came_before_its_play_is_joined_to_it_when_that_comes(game, version):
    def places():
        return [str(one.seat) for one in game.responses.order_by("pk")]

    # Ana only read the rules, and Ben's second answers were written long after this play.
    late = response(3, name="Ben", play="elsewhere", date="2025-03-20")
    bens = response(name="Ben", play="elsewhere", date="2025-03-10")
    early = reply(version, [], [bens, response(2, name="Ana"), late])
    logged = reply(version, [play()])
    take(game, early)

    assert fates(take(game, logged)) == "new changed"
    assert places() == ["Ben", "None", "None"]
    assert fates(take(game, early, logged)) == "known known known known"

    assert undo_import(imports_of(game)[0]) == (1, 1, 0)
    assert places() == ["None", "None", "None"]
    assert fates(take(game, early, logged)) == "new changed known known"

    game.responses.update(playtest=None, seat=None)
    assert not any(one.joined_to for one in take(game, early, logged).responses)
    assert places() == ["None", "None", "None"]


def test_what_cannot_be_read_as_a_number_is_kept_in_the_notes(game, version):
    take(game, reply(version, [play(seats=[["Ana", "loads"]], minutes="ages", date="")]))
    assert game.playtests.get().notes == "Length as written: ages\nScores as written: Ana loads"


def test_an_erased_tester_does_not_come_back(game, version, owner):
    take(game, reply(version, [play(notes="I sulked")], [response(about=1, seat=1)]))
    erase_tester(owner.testers.get(name="Ana"), owner, mention_keys=(), photo_ids=(), shown=())
    again = [
        response(at=2, about=1, seat=1),
        response(2, about=2, seat=1),
        response(3, name="ANA"),
        response(4, about=2, seat=2, answers={"fun": ["Ana cheated"]}),
    ]
    taken = take(game, reply(version, [play(at=2, notes="I sulked", minutes="9"), play(2)], again))

    assert fates(taken) == "changed new erased erased erased new"
    assert "Ana" not in repr(taken)
    assert game.playtests.earliest("pk").notes == "[erased]"
    assert [tester.name for tester in owner.testers.all()] == ["Ben"]
    assert said(game) == [("fun", "[erased] cheated", None)]


def test_a_play_in_the_bin_stays_there(game, version):
    take(game, reply(version, [play()]))
    game.playtests.get().move_to_bin()
    (again,) = take(game, reply(version, [play(at=2, notes="More")])).plays
    assert (again.fate, again.is_binned, Playtest.with_binned.get().notes) == ("known", True, "")


def test_a_refusal_names_its_cause(game, version, owner):
    text = reply(version, [play()])
    with pytest.raises(Refusal, match="another game, “Lantern Moths”"):
        take(create_game(owner, "Other"), text)
    version.move_to_bin()
    with pytest.raises(Refusal, match=r"version 1\.0, which is in the bin"):
        take(game, text)
    version.delete()
    with pytest.raises(Refusal, match=r"“1\.0”, which has been deleted for good"):
        take(game, text)
    taken = take(game, text, reply(make_version(game, "2"), [play(2)]))
    assert (fates(taken), len(taken.faults)) == ("new", 1)
