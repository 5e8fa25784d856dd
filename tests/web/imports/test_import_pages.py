import pytest
from django.urls import reverse

from designlab.formats.feedback import read_feedback
from designlab.formats.plays import read_plays
from designlab.playtests.importing.feedback import import_feedback
from designlab.playtests.importing.plays import import_plays
from designlab.playtests.recording import create_playtest
from tests.formats.feedback.answers import CLASSROOM, GOOGLE_FORMS
from tests.formats.plays.logs import BG_STATS, SPREADSHEET


@pytest.fixture
def paste(as_owner, game):
    def paste(route, data):
        return as_owner.post(reverse(route, args=[game.slug]), {"pasted": data.decode()})

    return paste


def save(client, address, **choices):
    stamp = client.post(address, choices).context["stamp"]
    return client.post(address, {**choices, "previewed": stamp, "save": ""})


def test_the_preview_picks_the_game_by_title_and_knows_what_came_before(
    as_owner, game, version, paste
):
    address = paste("import_plays", BG_STATS).url
    assert as_owner.get(address).context["new"] == 2
    assert not game.playtests.exists()
    save(as_owner, address, version=version.pk)
    assert version.playtests.count() == 2
    again = as_owner.get(paste("import_plays", BG_STATS).url).context
    assert (again["new"], again["known"]) == (0, 2)


def test_a_choice_that_was_never_previewed_is_not_saved(as_owner, game, paste):
    address = paste("import_plays", BG_STATS).url
    stamp = as_owner.get(address).context["stamp"]
    page = as_owner.post(address, {"title": "1", "previewed": stamp, "save": ""})
    assert "differs from the preview" in page.text
    assert not game.playtests.exists()


def test_unclear_dates_are_asked_about_first(as_owner, game, paste):
    address = paste("import_plays", b"Date,Players\n03/04/2025,Ann").url
    assert "3 April or 4 March" in as_owner.post(address, {"save": ""}).text
    save(as_owner, address, dates="month-first")
    assert game.playtests.get().date.month == 3


def test_a_refused_paste_is_kept(paste):
    page = paste("import_feedback", b"Everyone liked it.")
    assert "No answers were found" in page.text
    assert "Everyone liked it." in page.text


def test_a_review_joins_the_chosen_playtest(as_owner, game, version, paste):
    playtest = create_playtest(game, version, ["Ann"])
    address = paste("import_feedback", CLASSROOM.encode()).url
    save(as_owner, address, playtest=playtest.pk)
    response = game.responses.get()
    assert (response.playtest, response.version) == (playtest, version)
    assert (response.form, response.seat) == ("design-analysis", playtest.seats.get())


def test_exported_playtests_read_back_and_are_not_imported_again(as_owner, game):
    plays = read_plays(SPREADSHEET.replace(b"Slow start", b"=1+1")).plays
    import_plays(game, plays)
    address = reverse("export_playtests", args=[game.slug])
    data = as_owner.get(address).content
    assert b"'=1+1" in data
    back = read_plays(data).plays
    for name in ("date", "version", "minutes", "players", "measures", "notes"):
        assert [getattr(play, name) for play in back] == [getattr(play, name) for play in plays]
    assert import_plays(game, back) == 0
    first = as_owner.get(address, {"as": "json"}).json()["playtests"][0]
    assert [(seat["name"], seat["score"]) for seat in first["players"]] == [("Ann", 12), ("Bo", 9)]


def test_exported_responses_have_values_and_words(as_owner, game):
    import_feedback(game, read_feedback(GOOGLE_FORMS).reviews)
    address = reverse("export_responses", args=[game.slug])
    back = read_feedback(as_owner.get(address).content).reviews
    assert back[0].answers["fun"].text == "4"
    assert back[1].answers["Fun, in words"].text == "I really enjoyed it"
    assert import_feedback(game, back) == 0
    first = as_owner.get(address, {"as": "json"}).json()["responses"][0]
    assert first["answers"]["fun"].items() >= {"text": "4", "value": 4, "origin": "parsed"}.items()
