"""Every way in which Ben stops reaching Ada's game, each as its page would do it."""

from django.urls import reverse

from designlab.designs.models import Membership
from tests.factories import make_user


def replace_the_owner(club):
    make_user("outsider", club.game, "owner")
    own = Membership.objects.get(game=club.game, user=club.ada.user)
    return club.ada.client.post(
        reverse("change_role", args=[club.game.slug, own.pk]), {"remove": 1}
    )


ENDINGS = {
    "he leaves": lambda c: c.ben.client.post(c.address("leave_group")),
    "he is removed": lambda c: c.teacher.client.post(c.address("remove_from_group", c.ben.pk)),
    "she leaves": lambda c: c.ada.client.post(c.address("leave_group")),
    "she is replaced": replace_the_owner,
    "taken off": lambda c: c.teacher.client.post(c.address("take_off_shelf", c.entry.pk)),
    "withdrawn": lambda c: c.ada.client.post(reverse("unshelve", args=[c.game.slug, c.entry.pk])),
    "binned": lambda c: c.ada.client.post(reverse("bin_game", args=[c.game.slug])),
    "archived": lambda c: c.teacher.client.post(c.address("archive_group")),
}
