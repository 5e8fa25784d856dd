import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from tests.replies import play, reply, response
from tests.web.page_forms import form_in, open_form


@pytest.fixture
def text(version):
    return reply(version, [play()], [response(about=1, seat=2)])


def preview(client, game, route="import_replies", **given):
    sent = open_form(client, reverse(route, args=[game.slug])).send(**given)
    return client.get(sent.url) if sent.status_code == 302 else sent


@pytest.mark.parametrize("route", ["import_plays", "import_feedback"])
def test_either_import_page_takes_a_reply_after_a_preview(as_owner, game, text, route):
    page = preview(as_owner, game, route, pasted=f"Here you go!\n{text}")
    assert "1 play and 1 response new" in page.text
    assert "Tense to the end" in page.text
    assert not game.playtests.exists()

    form_in(as_owner, page).send(save="")

    assert str(game.playtests.get().responses.get().tester) == "Ben"
    assert "2 imported before" in preview(as_owner, game, route, pasted=text).text
    open_form(as_owner, reverse("imports", args=[game.slug])).send()
    assert not game.playtests.exists()


def test_a_cut_off_reply_is_refused_and_stays_in_its_box(as_owner, game, text):
    page = preview(as_owner, game, "import_plays", pasted=text[:200])
    assert "its end is missing" in page.text
    assert text[50:90] in page.text
    assert not game.uploads.exists()


@pytest.mark.slow
def test_several_files_are_taken_at_once_and_a_stray_one_is_named(as_owner, game, version, text):
    def files(*texts):
        return [SimpleUploadedFile(f"{n}.txt", one.encode()) for n, one in enumerate(texts)]

    other = reply(version, [], [response(2)])
    page = preview(as_owner, game, file=files(text, other, text[:200]))
    assert "1 play and 2 responses new" in page.text
    assert "Reply 3 of 3 is cut off" in page.text
    assert "1.txt is not a tester" in preview(as_owner, game, file=files(text, "Hello")).text


@pytest.mark.slow
def test_a_preview_that_has_been_overtaken_is_shown_again(as_owner, game, version, text):
    later = reply(version, [play(), play(2, minutes="5", seats=[])])
    one, two = (form_in(as_owner, preview(as_owner, game, pasted=t)) for t in (text, later))
    one.send(save="")
    again = two.send(save="")
    assert "differs from the preview" in again.text
    form_in(as_owner, again).send(save="")
    assert game.playtests.count() == 2


@pytest.mark.parametrize("command", ["import_plays", "import_feedback"])
@pytest.mark.slow
def test_either_command_takes_a_reply(run_json, game, text, tmp_path, command):
    (path := tmp_path / "reply.txt").write_text(text)
    assert run_json(command, path, "--dry-run")["replies"][0]["plays"] == 1
    assert run_json(command, path, "--game", game.slug, "--dry-run")["new"] == 2
    assert [run_json(command, path, "--game", game.slug)["new"] for _ in range(2)] == [2, 0]
    with pytest.raises(CommandError, match="another game, “Lantern Moths”"):
        run_json(command, path, "--game", "Typo")
    assert type(game).objects.count() == 1
