import secrets

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import slugify

from designlab.accounts.models import User
from designlab.designs.models import Game, Membership, Role
from designlab.errors import Refusal

# The address of a page, so no game may have it.
RESERVED_SLUGS = {"new"}
BOX_FACTS = ("min_players", "max_players", "min_minutes", "max_minutes", "min_age")
# What an editor may change.
DETAILS = (
    *("title", "aliases", "pitch", "status", "next_step"),
    *("goals", "inspired_by", "credit", "is_reference"),
    *BOX_FACTS,
)


@transaction.atomic
def create_game(owner: User | None, title: str, *, slug: str = "", **details: object) -> Game:
    """With no owner, a game that is no sample waits for the first account."""
    title = " ".join(title.split())
    if not 1 <= len(title) <= 200:
        raise Refusal("A game needs a title, of at most 200 characters.", field="title")
    game = Game.objects.create(slug=free_slug(slug or title), title=title, **details)
    if owner:
        Membership.objects.create(game=game, user=owner, role=Role.OWNER)
    return game


def save_details(game: Game) -> None:
    """Only those, so that an owner's change to its sharing meanwhile is kept."""
    game.save(update_fields=DETAILS)


def free_slug(title: str) -> str:
    # A random suffix, unlike a counted one, does not tell how many private games share the title.
    stem = slug = slugify(title)[:50].strip("-_") or "game"
    while slug in RESERVED_SLUGS or Game.with_binned.filter(slug=slug).exists():
        slug = f"{stem}-{secrets.token_hex(2)}"
    return slug


def adopt_ownerless_games(user: User) -> None:
    """They wait for the host's account. Any other takes none."""
    if not user.is_staff:
        return
    Membership.objects.bulk_create(
        Membership(game=game, user=user, role=Role.OWNER)
        for game in Game.with_binned.filter(is_sample=False, memberships=None)
    )


def games_of(user: User) -> QuerySet[Game]:
    return Game.objects.filter(memberships__user=user)


def games_edited_by(user: User) -> QuerySet[Game]:
    roles = [Role.EDITOR, Role.OWNER]
    return Game.objects.filter(memberships__user=user, memberships__role__in=roles).order_by(
        "title"
    )


def owner_of(game: Game) -> User | None:
    """The longest-standing owner, whose account holds the game's testers."""
    owners = game.memberships.filter(role=Role.OWNER).select_related("user")
    membership = owners.order_by("id").first()
    return membership.user if membership else None
