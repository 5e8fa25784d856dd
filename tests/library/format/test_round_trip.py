import re
import tomllib

import pytest

from designlab.designs.attachments import file_path
from designlab.designs.lookup import find_version
from designlab.designs.versions.history import versions_of
from designlab.errors import Refusal
from designlab.library.format import read_game, read_zip, write_game, write_zip
from designlab.library.format.kinds import KINDS
from tests.factories import make_user
from tests.library.full_game import AWKWARD, fill_game


@pytest.fixture
def full(game, version, owner):
    return fill_game(game, version, owner)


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
    assert game.playtests.get(source="typed").photos.get() == game.attachments.get()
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
    assert tomllib.loads(files["game.toml"].decode())["format"] == 2
    assert full.share_token.encode() not in b"".join(files.values())


def test_a_damaged_log_is_refused_by_name(full, owner):
    files = write_game(full)
    [path] = [path for path in files if path.startswith("logs/")]
    for damaged in (b"[]", files[path][:-9], files[path].partition(b"\n")[0]):
        with pytest.raises(Refusal, match=f"{path} is not a table's log"):
            read_game(files | {path: damaged}, owner)
