import shutil
from pathlib import Path

import msgspec
import pytest
from django.core.management import CommandError

from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.library.backup.automatic import back_up_changes
from designlab.library.erasure import erase_tester, traces_of
from designlab.library.erasure.record import record_of
from designlab.library.erasure.repeating import repeat_erasures
from designlab.pitch.covers import set_cover, uploaded_cover
from designlab.playtests import models
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.testers import roster
from designlab.playtests.testers.erased_names import ErasedNames
from designlab.playtests.testers.register import tester_named as named
from tests.library.erasure.test_erasing import rows_holding
from tests.pictures import picture_bytes

RELEASED = Path(__file__).parents[2] / "releases/0.1.0/backup.zip"


def our_game():
    return Game.objects.filter(is_sample=False).earliest("pk")


def add_quilla():
    game = our_game()
    create_playtest(game, None, ["Quilla", "Bo"], notes="Quilla won")
    record_response(game, {"fun": Given("Secretly I wept", 2)}, name="Quilla")
    return game


def erase(name, keep=""):
    tester, owner = named(our_game(), name), User.objects.earliest("pk")
    mentions = traces_of(tester, owner).mentions
    keys = [one.key for one in mentions if not (keep and keep in str(one.excerpt))]
    erase_tester(tester, owner, mention_keys=keys, photo_ids=[])


@pytest.mark.slow
def test_a_backup_that_is_carried_off_alone_does_not_bring_them_back(full_site, new_site, tmp_path):
    site, restored = full_site(), new_site()
    with site.entered():
        add_quilla().notes.create(text="The Quilla river")
        backup = back_up_changes()
        erase("Quilla", keep="river")
    assert all(b"uilla" not in path.read_bytes() for path in backup.parent.glob("*.json"))
    report = restored.run("restore", shutil.copy(backup, tmp_path))
    assert report["notices"] == ["Left out 1 tester who was erased after this backup was made."]
    with restored.entered():
        assert ["river" in row for row in rows_holding("Quilla", "wept")] == [True]
        assert "Quilla" in ErasedNames(our_game())
        assert our_game().playtests.latest("pk").notes == "[erased] won"
    assert all(b"wept" not in path.read_bytes() for path in restored.folder.glob("*.sqlite3*"))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_nor_does_one_on_a_disk_that_was_unplugged(
    full_site, new_site, tmp_path, monkeypatch, kind
):
    site, restored, disk = full_site(kind), new_site(kind), tmp_path / "disk"
    disk.mkdir()
    with site.entered(), monkeypatch.context() as patch:
        patch.setenv("DESIGNLAB_BACKUPS", str(disk))
        add_quilla()
        backup = back_up_changes()
        away = disk.rename(tmp_path / "away")
        erase("Quilla")
        away.rename(disk)
        back_up_changes()
    restored.run("restore", backup)
    with restored.entered():
        assert rows_holding("Quilla", "wept") == []


@pytest.mark.slow
def test_nor_one_made_by_hand_before_they_played_or_were_renamed(full_site, new_site, tmp_path):
    site, backups = full_site(), [tmp_path / "before.zip", tmp_path / "after.zip"]
    with site.entered():
        our_game().notes.create(text="Invite Zanzi")
    site.run("backup", backups[0])
    with site.entered():
        game = add_quilla()
        create_playtest(game, None, ["Quila"])
    site.run("backup", backups[1])
    with site.entered():
        games = roster.games_owned_by(User.objects.earliest("pk"))
        kept = roster.merge_testers(named(game, "Quila"), named(game, "Quilla"), games)
        roster.rename_tester(kept, games, "Zanzi Bar", [])
        erase("Zanzi Bar")
    for backup in backups:
        restored = new_site()
        restored.run("restore", backup)
        with restored.entered():
            assert rows_holding("Quil", "Zanzi", "wept") == []
            assert models.Tester.objects.filter(name="Ada").exists()


@pytest.mark.slow
def test_a_later_tester_of_the_same_name_is_restored(full_site, new_site):
    site, restored = full_site(), new_site()
    with site.entered():
        game = add_quilla()
        erase("Quilla")
        create_playtest(game, None, ["Quilla"])
        backup = back_up_changes()
    assert restored.run("restore", backup)["notices"] == []
    with restored.entered():
        assert len(rows_holding("Quilla")) == 1


@pytest.mark.slow
def test_a_backup_of_the_first_release_follows_the_record_beside_it(new_site):
    site, restored, refused = new_site(), new_site(), new_site()
    site.run("restore", RELEASED)
    with site.entered():
        tester = models.Tester.objects.filter(seats__playtest__game=our_game()).earliest("pk")
        erase(tester.name)
    backup = Path(shutil.copy(RELEASED, site.folder / "backups"))
    restored.run("restore", backup)
    with restored.entered():
        assert not models.Tester.objects.filter(uuid=tester.uuid).exists()
    next(backup.parent.glob("erasure-*.json")).write_text("{")
    with pytest.raises(CommandError, match="an erased tester may come back"):
        refused.run("restore", backup)


@pytest.mark.parametrize("is_ticked", [True, False])
def test_a_cover_is_erased_again_only_if_it_was_ticked(game, owner, is_ticked):
    create_playtest(game, None, ["Quilla"])
    set_cover(game, picture_bytes(), "box.png", owner)
    tester, ticked = named(game, "Quilla"), [uploaded_cover(game).pk] * is_ticked
    record = record_of(tester, owner, traces_of(tester, owner), [], ticked)
    assert repeat_erasures({"a backup": msgspec.json.encode(record)}) == 1
    assert (uploaded_cover(game) is None) == is_ticked
