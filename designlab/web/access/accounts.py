"""Who is signed in, and who hosts the site."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest

from designlab.accounts.models import User


def signed_in(request: HttpRequest) -> User:
    """For views under `login_required`."""
    if not isinstance(request.user, User):
        raise Http404
    return request.user


def is_site_host(request: HttpRequest) -> bool:
    return request.user.is_staff


def require_site_host(request: HttpRequest, *, to: str) -> None:
    if not is_site_host(request):
        raise PermissionDenied(f"Only this site's host can {to}.")


def may_sign_up_uninvited() -> bool:
    """The host's account comes from the first-start link, even on a site that is open to all."""
    return settings.OPEN_SIGN_UP and User.objects.exists()
