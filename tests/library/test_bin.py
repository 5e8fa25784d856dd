import pytest

from designlab.designs.attachments import add_picture, file_path
from designlab.designs.models import Game, Version
from designlab.errors import Refusal
from designlab.library.bin import bin_version, delete_for_good, restore
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Playtest
from designlab.web.access import bin_of
from tests.factories import make_user, make_version
from tests.pictures import picture_bytes


def test_a_version_with_children_or_playtests_is_not_deleted_alone(game, version):
    child = make_version(game, "2.0")
    create_playtest(game, child)
    with pytest.raises(Refusal, match="is built on"):
        bin_version(version)
    with pytest.raises(Refusal, match="has playtests"):
        bin_version(child)


def test_restoring_a_playtest_brings_back_its_version(game, version):
    create_playtest(game, version).move_to_bin()
    bin_version(version)
    restore(Playtest.with_binned.get())
    assert (game.versions.count(), game.playtests.count()) == (1, 1)


def test_a_restored_version_whose_label_was_reused_gets_another(game, version):
    bin_version(version)
    make_version(game, "1.0")
    restore(version)
    assert sorted(game.versions.values_list("label", flat=True)) == ["1.0", "1.0-restored"]


def test_only_owners_find_a_game_in_the_bin(owner, game):
    editor = make_user("editor", game, "editor")
    game.move_to_bin()
    assert (bin_of(owner), bin_of(editor)) == ([("game", game)], [])


def test_deleting_a_game_for_good_takes_everything_in_it(owner, game, version):
    create_playtest(game, make_version(game, "2.0"), ["North"])
    picture = add_picture(game, picture_bytes(colour="plum"), "a.png", owner)
    delete_for_good(game)
    assert [model.with_binned.count() for model in (Game, Version, Playtest)] == [0, 0, 0]
    assert not file_path(picture.key).exists()


def test_a_version_is_not_deleted_for_good_from_under_a_binned_playtest(game, version):
    create_playtest(game, version).move_to_bin()
    bin_version(version)
    with pytest.raises(Refusal, match="still refers"):
        delete_for_good(version)
