"""Who is on a game's team, and who else may read it."""

from django.db import transaction

from designlab.accounts.models import User
from designlab.accounts.tokens import new_token
from designlab.designs.drafts import lock_history
from designlab.designs.models import Game, Membership, Role, TeamInvitation, Version
from designlab.errors import Refusal


@transaction.atomic
def set_visibility(game: Game, visibility: str) -> None:
    lock_history(game)
    if visibility == Game.Visibility.PRIVATE:
        # A link that was withdrawn must not come back to life when the game is shared again.
        game.share_token = new_token()
    else:
        # Those in the bin too: restoring one shares it.
        unsealed = Version.with_binned.filter(game=game, is_draft=False, seal="")
        unsealed.update(seal=Version.Seal.SHARED)
    game.visibility = visibility
    game.save(update_fields=["visibility", "share_token"])


def replace_share_link(game: Game) -> None:
    game.share_token = new_token()
    game.save(update_fields=["share_token"])


@transaction.atomic
def accept_invitation(invitation: TeamInvitation, user: User) -> None:
    """Someone who is on the team already keeps their role, and the link stays unused."""
    if invitation.game.memberships.filter(user=user).exists():
        return
    if not TeamInvitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise Refusal("This invitation has been used already.")
    Membership.objects.create(game=invitation.game, user=user, role=invitation.role)


@transaction.atomic
def set_role(membership: Membership, role: str) -> None:
    if role != Role.OWNER:
        _keep_an_owner(membership)
    membership.role = role
    membership.save(update_fields=["role"])


@transaction.atomic
def remove_member(membership: Membership) -> None:
    _keep_an_owner(membership)
    membership.delete()


def _keep_an_owner(leaving: Membership) -> None:
    lock_history(leaving.game)
    if not leaving.game.memberships.filter(role=Role.OWNER).exclude(pk=leaving.pk).exists():
        raise Refusal("A game needs an owner. Make someone else an owner first.")
