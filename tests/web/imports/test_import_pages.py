import pytest
from django.urls import reverse

from designlab.formats.feedback import read_feedback
from designlab.formats.plays import read_plays
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.importing.feedback import import_feedback
from designlab.playtests.importing.plays import import_plays
from designlab.playtests.log.recording import create_playtest
from tests.formats.feedback.answers import CLASSROOM, GOOGLE_FORMS
from tests.formats.plays.logs import BG_STATS, SPREADSHEET
from tests.playtests.importing.steps import winners, words
from tests.web.page_forms import form_in, open_form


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


LOG = b"Date,Players,Winner\n2025-03-01,Ann/Bo,Ann\n2025-03-08,Ann/Cy,Ann\n"


def test_rows_in_doubt_are_answered_together_or_one_by_one(as_owner, game, paste):
    import_plays(game, read_plays(LOG).plays)
    rematches = LOG.replace(b"Bo,Ann", b"Bo,Bo").replace(b"Cy,Ann", b"Cy,Cy")
    form = open_form(as_owner, paste("import_plays", rematches).url)
    assert "Say what to do with 2 rows in doubt" in form.send(save="").text
    form = form_in(as_owner, form.send(in_doubt="skip"))
    first = next(name for name in form.values if name.startswith("row-"))
    form.send(in_doubt="add", save="", **{first: "update"})
    assert winners(game) == [["Bo"], ["Ann"], ["Cy"]]


def test_an_edit_made_during_the_preview_is_not_overwritten(as_owner, game, paste):
    import_plays(game, read_plays(LOG).plays)
    noted = LOG.replace(b"Winner", b"Winner,Notes").replace(b"Bo,Ann", b"Bo,Ann,Slow")
    form = open_form(as_owner, paste("import_plays", noted).url)
    game.playtests.update(notes="Mine")
    assert "differs from the preview" in form.send(save="").text
    assert not game.playtests.exclude(notes="Mine").exists()


def test_a_second_undo_also_succeeds(as_owner, game):
    import_plays(game, read_plays(LOG).plays)
    history = reverse("imports", args=[game.slug])
    assert history in as_owner.get(reverse("playtests", args=[game.slug])).text
    for form in [open_form(as_owner, history) for _ in range(2)]:
        assert "The import is undone." in as_owner.get(form.send().url).text
    assert not game.playtests.exists()


def test_addresses_stored_by_an_earlier_import_are_offered_for_deletion(as_owner, game):
    for address in ("ann@example.org", "n/a"):
        record_response(game, {"Write to": Given(address), "Best bit?": Given("Bids")})
    open_form(as_owner, reverse("import_feedback", args=[game.slug]), "Write to").send()
    assert words(game) == [{"Best bit?": "Bids"}] * 2
