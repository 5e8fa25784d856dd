from uuid import uuid4

from designlab.accounts.passwords import reset_token
from designlab.groups.logged_plays import log_shelf_play
from designlab.playtests.log.by_hand import Sitter, TypedPlay
from tests.factories import make_user
from tests.web.access.classes import EVERYONE, GROUP, ORGANISERS, OWNERS, SIGNED_IN, Route

OWN_PLAY = Route(frozenset({"member"}), uses={"playtest_id": "shelf_playtest_id"})

ROUTES = {
    "groups": Route(SIGNED_IN),
    "new_group": Route(SIGNED_IN),
    "group": Route(GROUP),
    "group_details": Route(ORGANISERS),
    "archive_group": Route(ORGANISERS),
    "reopen_group": Route(ORGANISERS),
    "group_link": Route(ORGANISERS),
    "join_group": Route(EVERYONE, uses={"token": "group_token"}, secret="token"),
    "sponsor_group_link": Route(OWNERS, uses={"token": "group_token"}),
    "leave_group": Route(GROUP),
    "group_members": Route(GROUP),
    "group_member": Route(GROUP),
    "set_group_role": Route(ORGANISERS),
    "remove_from_group": Route(ORGANISERS),
    "let_back_in": Route(ORGANISERS),
    "group_progress": Route(ORGANISERS),
    "group_progress_file": Route(ORGANISERS),
    "shelve_game": Route(GROUP),
    "shelve_reference": Route(ORGANISERS),
    "shelved_game": Route(GROUP),
    "take_off_shelf": Route(ORGANISERS),
    "unshelve": Route(OWNERS),
    "start_shelf_table": Route(GROUP),
    "log_shelf_play": Route(GROUP),
    "shelf_play": OWN_PLAY,
    "correct_shelf_play": OWN_PLAY,
    "take_back_shelf_play": OWN_PLAY,
    "accounts": Route(OWNERS),
    "reset_link": Route(OWNERS),
    "choose_password": Route(EVERYONE, uses={"token": "reset_token"}, secret="token"),
}


def furnish(world):
    """The team has added to the member's play, and has renamed its tester."""
    member, private = world.members["member"], world.playtest.notes
    typed = TypedPlay(world.version, players=[Sitter("Classmate")], notes="Mine")
    playtest = log_shelf_play(world.entry, member, typed, uuid4()).playtest
    playtest.notes += f"\n\n{private}"
    playtest.save()
    tester = playtest.seats.get().tester
    tester.name = f"{private} classmate"
    tester.save()
    forgetful = make_user("forgetful")
    return {
        "group_token": world.group.join_token,
        "member_id": member.pk,
        "shelf_playtest_id": playtest.pk,
        "user_id": forgetful.pk,
        "reset_token": reset_token(forgetful),
    }
