from designlab.accounts.models import Invitation
from designlab.designs.attachments import add_picture
from designlab.playtests.log.recording import create_playtest
from tests.pictures import picture_bytes
from tests.web.access.classes import EDITORS, EVERYONE, OWNERS, READERS, SIGNED_IN, TEAM, Route

ROUTES = {
    "home": Route(EVERYONE),
    "health": Route(EVERYONE),
    "sign_in": Route(EVERYONE),
    "sign_out": Route(EVERYONE),
    "sign_up": Route(EVERYONE, uses={"token": "account_token"}, secret="token"),
    "open_sign_up": Route(frozenset()),
    "account": Route(SIGNED_IN),
    "invite": Route(OWNERS),
    "uninvite": Route(OWNERS, uses={"invitation_id": "account_invitation_id"}),
    "new_game": Route(SIGNED_IN),
    "game": Route(READERS),
    "game_details": Route(EDITORS),
    "attachment": Route(TEAM, uses={"key": "picture_key"}),
    "game_cover": Route(EDITORS),
    "cover_picture": Route(TEAM, uses={"key": "picture_key"}),
    "sharing": Route(OWNERS),
    "new_share_link": Route(OWNERS),
    "invite_to_team": Route(OWNERS),
    "uninvite_from_team": Route(OWNERS),
    "change_role": Route(OWNERS),
    "shared_game": Route(EVERYONE, uses={"token": "share_token"}, secret="token"),
    "join_team": Route(EVERYONE, uses={"token": "team_token"}, secret="token"),
    "versions": Route(READERS),
    "version": Route(READERS),
    "start_draft": Route(EDITORS),
    "publish": Route(EDITORS, uses={"ref": "draft_ref"}),
    "correct_version": Route(EDITORS),
    "reopen_version": Route(EDITORS),
    "make_latest_version": Route(EDITORS),
    "parameters": Route(EDITORS),
    "add_past_version": Route(EDITORS),
    "fill_in_version": Route(EDITORS),
    "take_from_version": Route(EDITORS),
    "item_history": Route(READERS, uses={"kind": "item_kind", "key": "section_key"}),
    "search": Route(EVERYONE),
    "bin": Route(SIGNED_IN),
    "bin_game": Route(OWNERS),
    "bin_version": Route(EDITORS),
    "restore": Route(EDITORS, uses={"kind": "binned_kind", "item_id": "binned_id"}),
    "delete_for_good": Route(EDITORS, uses={"kind": "binned_kind", "item_id": "binned_id"}),
}


def furnish(world):
    to_site = Invitation.objects.create(inviter=world.owner)
    to_team = world.game.invitations.create(role="editor")
    binned = create_playtest(world.game, notes=world.playtest.notes)
    binned.move_to_bin()
    return {
        "binned_kind": "playtest",
        "binned_id": binned.pk,
        "item_kind": "section",
        "section_key": world.version.content.section_keys[0],
        "account_token": to_site.token,
        "account_invitation_id": to_site.pk,
        "team_token": to_team.token,
        "invitation_id": to_team.pk,
        "membership_id": world.game.memberships.get(role="viewer").pk,
        "share_token": world.game.share_token,
        "picture_key": add_picture(world.game, picture_bytes(), "a.png", world.owner).key,
    }
