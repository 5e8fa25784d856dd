from django.db import transaction
from django.utils import timezone

from designlab.accounts.models import User
from designlab.designs.models import Game, Role
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.library.format import read_game, write_game


@transaction.atomic
def own_copy(sample: Game, user: User) -> Game:
    """This account's copy of a sample, made now unless it has one outside the bin."""
    if not sample.is_sample:
        raise Refusal(f"{sample} is not a sample, so it cannot be copied.")
    # Two quick taps must not make two copies.
    lock_history(sample)
    copies = sample.copies.filter(memberships__user=user, memberships__role=Role.OWNER)
    # One that was made for a group's shelf is the group's.
    copies = copies.exclude(shelf_entries__is_groups_own=True)
    return copies.order_by("pk").first() or read_game(
        write_game(sample), user, copied_from=sample, created_at=timezone.now()
    )
