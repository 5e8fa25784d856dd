from datetime import timedelta

from axes.utils import reset as lift_lockout
from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.utils.crypto import get_random_string

from designlab.accounts.models import User
from designlab.errors import Refusal

# It is read out or copied by hand, so no two of these look alike.
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
NAMES_LISTED = 10


def change_password(user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])


def reset_password(username: str) -> tuple[User, str]:
    user = User.objects.filter(username__iexact=username).first()
    if not user:
        names = User.objects.order_by("pk").values_list("username", flat=True)[:NAMES_LISTED]
        known = f"The first are: {', '.join(names)}." if names else "There are none yet."
        raise Refusal(f"No account is called {username}. {known}")
    password = "-".join(get_random_string(4, LETTERS) for _ in range(4))
    set_forgotten_password(user, password)
    return user, password


def set_forgotten_password(user: User, password: str) -> None:
    change_password(user, password)
    lift_lockout(username=user.username.casefold())


def reset_token(user: User) -> str:
    """Nothing is stored. It ends when the password changes, when they sign in, or with time."""
    return str(default_token_generator.make_token(user))


def reset_days() -> int:
    return timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT).days


def account_to_reset(user_id: int, token: str) -> User | None:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    return user if default_token_generator.check_token(user, token) else None
