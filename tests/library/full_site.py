"""A small site with a row of every model. When a test says that one has none, add it here."""

import shutil
from uuid import uuid4

from django.contrib.auth.models import Group, Permission
from django.utils import timezone

from designlab.accounts.models import Invitation
from designlab.designs.games import create_game
from designlab.designs.models import CardMemory
from designlab.designs.referee.engine_input import plugin_of
from designlab.groups.models import ShelfSeat
from designlab.groups.shelf import shelve
from designlab.library.backup.folders import own_folder
from designlab.library.erasure import erase_tester
from designlab.offline.deliveries import record_delivery
from designlab.offline.marks import set_kept_offline
from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.testers.register import tester_named
from designlab.printing.jobs import order_print
from designlab.printing.orders import Order
from designlab.simulations.balance_reports import start_report
from designlab.simulations.experiments import start_experiment
from designlab.tables import seating, starting
from designlab.tables.models import SeatLink
from tests.factories import make_user, make_version
from tests.groups.factories import make_group, make_member
from tests.groups.nights.steps import make_night
from tests.groups.review_steps import assign, send
from tests.library.full_game import AWKWARD, fill_game
from tests.simulations.steps import sample, work
from tests.tables.helpers import play_on

EVERY_BYTE = bytes(range(256))


def fill_site():
    """Gives the one game that is no sample."""
    owner = make_user("owner")
    game = create_game(owner, "Lantern Moths")
    first = make_version(game, "1.0", rules="# Set-up\n\nDeal 5 cards each.", cards={"Moth": 2})
    create_playtest(game, None, ["Forgotten"])
    erase_tester(tester_named(game, "Forgotten"), owner, mention_keys=[], photo_ids=[])
    shutil.rmtree(own_folder(), ignore_errors=True)
    fill_game(game, first, owner)
    refereed = sample("red-handed").versions.get(label="3.3")
    version = make_version(game, "3.0", content=refereed.content)
    _add_people(game, owner)
    _add_group(game, owner)
    _add_play(game, version)
    ShelfSeat.objects.create(link=SeatLink.objects.first(), member=owner.group_places.get())
    _add_work_in_hand(game, version)
    game.notes.create(text="In the bin").move_to_bin()
    return game


def _add_people(game, owner):
    make_user("Zoë", game, "editor")
    Invitation.objects.create(inviter=owner)
    game.invitations.create(role="viewer")
    game.bookmarks.create(user=owner, looked_at=timezone.now())
    set_kept_offline(owner, game, True)
    record_delivery(uuid4(), "/notes/new/", "/")
    owner.questionnaires.create(title="My form")
    owner.groups.add(Group.objects.create(name="Club"))
    owner.user_permissions.add(Permission.objects.get(codename="view_game"))


def _add_group(game, owner):
    organiser = make_group(owner)
    make_member(organiser.group, "Zoë", user=game.memberships.get(role="editor").user)
    entry = shelve(organiser, game)
    make_member(organiser.group, "Reviewer")
    send(assign(organiser.group, chosen=[entry]).reviews.get(), AWKWARD)
    make_night(organiser.group, entry, fewest=3)


def _add_play(game, version):
    """One refereed table that is over, and one that is still in play."""
    for moves in (10_000, 1):
        plugin = plugin_of(version.content)
        table = starting.open_table(game, version, plugin, mode="digital", seats=4, bots=2)
        for name in ("North", "East"):
            seating.join(table, name)
        starting.begin(table)
        play_on(table, moves)
        feedback_link(table.playtest)


def _add_work_in_hand(game, version):
    start_experiment(version, players=4, games=26)
    work(most=1)
    start_report(version, 4)
    order_print(version, Order("images"), None, by_team=True)
    draft = game.versions.get(is_draft=True)
    CardMemory.objects.create(version=draft)
    game.mappings.create(subject="cards", key="0a1b", document='{"headers":["2c3d"],"line":1}')
    draft.card_uploads.create(file_name=AWKWARD, data=EVERY_BYTE)
    game.uploads.create(data=EVERY_BYTE)
