"""Who is on a game's team, and who else may read it."""

from django.db import transaction
from django.db.models import Q

from designlab.accounts.models import User
from designlab.accounts.tokens import new_token
from designlab.designs.models import Game, Membership, Role, TeamInvitation
from designlab.designs.other_readers import seal_as_shared
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal

Ending = TeamInvitation.Ending


class InvitationEnded(Refusal):
    pass


@transaction.atomic
def set_visibility(game: Game, visibility: str) -> None:
    lock_history(game)
    if visibility == Game.Visibility.PRIVATE:
        # A link that was withdrawn must not come back to life when the game is shared again.
        game.share_token = new_token()
    else:
        seal_as_shared(game)
    game.visibility = visibility
    game.save(update_fields=["visibility", "share_token"])


def replace_share_link(game: Game) -> None:
    game.share_token = new_token()
    game.save(update_fields=["share_token"])


@transaction.atomic
def invite(game: Game, inviter: User, role: str) -> TeamInvitation:
    lock_history(game)
    if not game.memberships.filter(user=inviter, role=Role.OWNER).exists():
        raise Refusal("Only owners of this game can invite people to it.")
    return game.invitations.create(inviter=inviter, role=role)


def withdraw_invitation(invitation: TeamInvitation) -> None:
    _end(invitation, Ending.WITHDRAWN)
    if invitation.ending == Ending.USED:
        raise Refusal("That invitation has been used. You can remove the member who used it.")


@transaction.atomic
def accept_invitation(invitation: TeamInvitation, user: User) -> None:
    """Someone who is on the team already keeps their role, and the link stays unused."""
    lock_history(invitation.game)
    if invitation.game.memberships.filter(user=user).exists():
        return
    if not _end(invitation, Ending.USED):
        raise InvitationEnded("This invitation no longer works. Ask for a new link.")
    Membership.objects.create(game=invitation.game, user=user, role=invitation.role)


@transaction.atomic
def set_role(membership: Membership, role: str) -> None:
    if role != Role.OWNER:
        _step_down(membership)
    membership.role = role
    membership.save(update_fields=["role"])


@transaction.atomic
def remove_member(membership: Membership) -> None:
    _step_down(membership)
    membership.delete()


def _end(invitation: TeamInvitation, ending: str) -> bool:
    """Of two people at once, it is true for one."""
    was_open = TeamInvitation.objects.filter(pk=invitation.pk, ending="").update(ending=ending)
    invitation.refresh_from_db(fields=["ending"])
    return bool(was_open)


def _step_down(leaving: Membership) -> None:
    game = leaving.game
    lock_history(game)
    owners = game.memberships.filter(role=Role.OWNER)
    if not owners.exclude(pk=leaving.pk).exists():
        raise Refusal("A game needs an owner. Make someone else an owner first.")
    if owners.filter(pk=leaving.pk).exists():
        # Any link that they have seen would let them back in, under this account or a new one.
        seen = game.invitations.filter(Q(inviter=leaving.user) | Q(inviter=None), ending="")
        seen.update(ending=Ending.LAPSED)
