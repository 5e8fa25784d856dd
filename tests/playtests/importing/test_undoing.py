from designlab.playtests import models
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.importing.undoing import Undone, imports_of, undo_import
from designlab.playtests.models import Answer
from tests.playtests.importing.steps import erase, results, words

LOG = "Date,Version,Players,Scores,Winner,Minutes,Notes\n2025-03-01,1.0,Ann/Bo,9/7,Ann,40,Slow\n"
MORE = "2025-03-08,1.1,Ann/Cy,3/4,Cy,20,\n2025-03-15,1.2,Ann/Di,5/6,Di,30,\n"
SURVEY = "Date,Name,Was it fun?,Best bit?\n2025-03-01,Ann,4,\n2025-03-01,Bo,3,\n"


def undo(game):
    return undo_import(imports_of(game).first())


def test_undo_removes_what_was_added_and_puts_back_what_was_updated(plays, game, version):
    plays(LOG)
    before, again = results(game), LOG.replace("Ann/Bo,9/7,Ann", "Ann/Bo/Ed,9/17/2,Bo") + MORE
    plays(again, "--in-doubt", "update")
    assert results(game)[0] == [("Ann", 9, False), ("Bo", 17, True), ("Ed", 2, False)]
    assert undo(game) == Undone(removed=2, reverted=1)
    assert undo(game) is None
    assert (results(game), list(game.versions.all())) == (before, [version])
    assert sorted(models.Tester.objects.values_list("name", flat=True)) == ["Ann", "Bo"]
    assert plays(LOG)["known"] == 1
    assert plays(again, "--in-doubt", "update")["new"] == 2


def test_undo_keeps_the_work_done_since(plays, game):
    plays(LOG)
    plays(LOG.replace("Slow", "Dull").replace("40", "45") + MORE, "--in-doubt", "update")
    first, second, third = game.playtests.order_by("pk")
    game.playtests.filter(pk__in=[first.pk, second.pk]).update(notes="Mine")
    record_response(game, {"fun": Given("4", 4)}, playtest=third)
    assert undo(game) == Undone(kept=3)
    stored = game.playtests.order_by("pk").values_list("minutes", "notes", "version__label")
    assert list(stored) == [(40, "Mine", "1.0"), (20, "Mine", "1.1"), (30, "", "1.2")]
    assert plays(LOG + MORE)["known"] == 3


def test_undo_gives_back_a_removed_seat_but_not_an_erased_name(plays, game, owner):
    plays(LOG.replace("Ann/Bo,9/7", "Ann/Bo/Cy,9/7/2") + MORE)
    plays(LOG + MORE, "--in-doubt", "update")
    assert len(results(game)[0]) == 2
    erase(owner, "Cy")
    undo(game)
    assert results(game)[0] == [("Ann", 9, True), ("Bo", 7, False), (None, 2, False)]


def test_undo_keeps_answers_that_have_been_tagged(responses, game):
    responses(SURVEY)
    more = "2025-03-02,Cy,5,Dice\n2025-03-02,Di,1,Cards\n"
    responses(SURVEY.replace("4,", "4,Bids").replace("3,", "3,Art") + more)
    game.tags.create(name="luck").answers.set(Answer.objects.filter(text__in=["Bids", "Dice"]))
    assert undo(game) == Undone(removed=1, reverted=1, kept=2)
    assert [one.get("Best bit?") for one in words(game)] == ["Bids", None, "Dice"]


def test_undo_puts_back_a_rating(responses, game):
    responses(SURVEY)
    before = list(Answer.objects.order_by("pk").values())
    responses(SURVEY.replace("4,", "Loved it,"), "--in-doubt", "update")
    assert Answer.objects.get(text="Loved it").value is None
    undo(game)
    assert list(Answer.objects.order_by("pk").values()) == before
