import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from designlab import limits
from designlab.designs.attachments import add_picture, file_path
from designlab.designs.models import Game
from designlab.library.format import read_zip, write_game, write_zip
from designlab.library.transfer import export_game
from tests.factories import client_of, make_user
from tests.library.full_game import fill_game
from tests.pictures import picture_bytes


def upload(client, data):
    return client.post("/import-game/", {"file": SimpleUploadedFile("game.zip", data)})


def test_a_game_leaves_by_one_page_and_arrives_whole_by_another(game, version, owner, as_owner):
    files = write_game(fill_game(game, version, owner))
    download = as_owner.get(f"/games/{game.slug}/export.zip")
    assert "attachment" in download["Content-Disposition"]
    file_path(game.attachments.get().key).unlink()
    game.delete()
    owner.delete()

    other = make_user("other")
    answer = upload(client_of(other), download.getvalue())

    arrived = Game.objects.get(memberships__user=other, memberships__role="owner")
    assert answer.url == arrived.get_absolute_url()
    assert write_game(arrived) == files


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"words", "not a zip file"),
        (write_zip({"notes.txt": b""}), "does not hold a game"),
        (write_zip({"backup.json": b""}), "designlab restore"),
        (write_zip({"game.toml": b'format = 99\ntitle = "Later"'}), "Update Designlab"),
    ],
)
def test_a_wrong_file_is_refused_by_its_form(as_owner, data, cause):
    assert cause in upload(as_owner, data).text
    assert not Game.objects.exists()


def test_a_refused_game_leaves_no_picture_and_takes_none(game, owner, as_owner):
    shared, new = (add_picture(game, picture_bytes(size=(n, n)), "a.png", owner) for n in (31, 32))
    files = read_zip(export_game(game), "game.zip") | {"journal.toml": b"[[problems]]"}
    new.delete()
    file_path(new.key).unlink()
    assert "journal.toml" in upload(as_owner, write_zip(files)).text
    assert (file_path(shared.key).exists(), file_path(new.key).exists()) == (True, False)
    assert Game.objects.count() == 1


def test_a_game_too_large_to_upload_is_told_of_and_moved_by_command(
    game, owner, as_owner, run_json, tmp_path, monkeypatch
):
    add_picture(game, picture_bytes(), "a.png", owner)
    page, path = f"/games/{game.slug}/export/", tmp_path / "game.zip"
    assert "import_game" not in as_owner.get(page).text
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 10)
    assert "import_game" in as_owner.get(page).text
    assert run_json("export_game", game.title, path)["bytes"] == path.stat().st_size
    assert "over the limit" in upload(as_owner, path.read_bytes()).text

    other = make_user("other")
    slug = run_json("import_game", path, "--owner", "Other")["game"]
    assert Game.objects.get(slug=slug, memberships__user=other).attachments.count() == 1
    with pytest.raises(CommandError, match="File exists"):
        run_json("export_game", game.slug, path)
    with pytest.raises(CommandError, match="no account nobody"):
        run_json("import_game", path, "--owner", "nobody")
