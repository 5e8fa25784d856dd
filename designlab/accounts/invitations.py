from designlab.accounts.models import Invitation, User


def invite_to_site(inviter: User) -> Invitation:
    return inviter.invitations.create()


def withdraw_invitation(invitation: Invitation) -> None:
    invitation.delete()
