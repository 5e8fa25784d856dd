"""A table's code is short, so one address may try only so many wrong ones."""

import time
from contextlib import suppress
from ipaddress import ip_network
from threading import Lock

from django.core.cache import cache
from django.http import HttpRequest

from designlab import limits
from designlab.tables.models import Table
from designlab.web import access

MINUTES = 10
CODE_CHARACTERS = 20

_counting = Lock()


class TooManyGuesses(Exception):
    pass


def table_with_code(request: HttpRequest, code: str) -> Table | None:
    """Past the limit a right code is refused too, or guessing could go on."""
    table, key = access.table_with_code(code), f"wrong-codes:{_address(request)}"
    if table and (access.remembered_seat(request, table) or access.is_host(request, table)):
        return table
    with _counting:
        since = time.time() - 60 * MINUTES
        wrong = {tried: at for tried, at in cache.get(key, {}).items() if at > since}
        if len(wrong) >= limits.WRONG_CODES_PER_ADDRESS:
            raise TooManyGuesses
        if not table:
            cache.set(key, wrong | {code[:CODE_CHARACTERS]: time.time()}, 60 * MINUTES)
    return table


def _address(request: HttpRequest) -> str:
    """One IPv6 connection has a whole network of addresses to choose from."""
    address: str = request.META.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        if ":" in address and "." not in address:
            return str(ip_network(f"{address}/64", strict=False))
    return address
