from designlab.accounts.models import Invitation
from designlab.designs.attachments import add_picture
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
}


def furnish(world):
    to_site = Invitation.objects.create(inviter=world.owner)
    to_team = world.game.invitations.create(role="editor")
    return {
        "account_token": to_site.token,
        "account_invitation_id": to_site.pk,
        "team_token": to_team.token,
        "invitation_id": to_team.pk,
        "membership_id": world.game.memberships.get(role="viewer").pk,
        "share_token": world.game.share_token,
        "picture_key": add_picture(world.game, picture_bytes(), "a.png", world.owner).key,
    }
