from django.utils import timezone

from designlab import limits
from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.library.backup.automatic import back_up_once_a_day


def with_old_backups(site):
    folder = site.folder / "backups"
    folder.mkdir()
    old = [f"daily-2020-01-{day:02}.zip" for day in range(1, limits.DAILY_BACKUPS + 3)]
    for name in [*old, "mine.zip", "upgrade-2019-01-01-120000.zip"]:
        (folder / name).write_text("kept")
    return folder, old


def test_one_backup_is_made_a_day_and_only_the_newest_are_kept(full_site):
    site = full_site()
    folder, old = with_old_backups(site)
    (folder / "daily-2020-02-01.zip.x.partial").touch()
    today = folder / f"daily-{timezone.localdate()}.zip"
    with site.entered():
        back_up_once_a_day()
        made = today.read_bytes()
        User.objects.update(first_name="Later")
        back_up_once_a_day()
    assert today.read_bytes() == made
    others = ["mine.zip", "upgrade-2019-01-01-120000.zip"]
    assert sorted(path.name for path in folder.iterdir()) == [*old[3:], today.name, *others]


def test_a_site_that_has_lost_its_data_keeps_its_old_backups(full_site):
    site = full_site()
    folder, _ = with_old_backups(site)
    before = sorted(folder.iterdir())
    with site.entered():
        Game.objects.get(is_sample=False).delete()
        User.objects.all().delete()
        back_up_once_a_day()
    assert sorted(folder.iterdir()) == before
