"""A table's code is short, so one address may try only so many wrong ones."""

from contextlib import suppress
from ipaddress import ip_network

from django.http import HttpRequest
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from designlab import limits
from designlab.tables.models import Table
from designlab.web import access

MINUTES = 10
CODE_CHARACTERS = 20

_limiter = FixedWindowRateLimiter(MemoryStorage())


class TooManyGuesses(Exception):
    pass


def table_with_code(request: HttpRequest, code: str) -> Table | None:
    """Past the limit a right code is refused too, or guessing could go on."""
    table, address = access.table_with_code(code), _address(request)
    if table and (access.remembered_seat(request, table) or access.is_host(request, table)):
        return table
    allowance = RateLimitItemPerMinute(limits.WRONG_CODES_PER_ADDRESS, MINUTES)
    if not _limiter.test(allowance, "address", address):
        raise TooManyGuesses
    # A page that is reloaded is no new guess.
    once = RateLimitItemPerMinute(1, MINUTES)
    if not table and _limiter.hit(once, "code", address, code[:CODE_CHARACTERS]):
        _limiter.hit(allowance, "address", address)
    return table


def _address(request: HttpRequest) -> str:
    """One IPv6 connection has a whole network of addresses to choose from."""
    address: str = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        if ":" in address and "." not in address:
            return str(ip_network(f"{address}/64", strict=False))
    return address
