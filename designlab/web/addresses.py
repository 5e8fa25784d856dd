"""The address at which other devices find this site."""

from ipaddress import ip_address
from typing import Literal
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def public_address(request: HttpRequest, path: str = "") -> str:
    return (settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")) + path


def reach_of(address: str) -> Literal["computer", "network", "anywhere"]:
    host = urlsplit(address).hostname or ""
    try:
        ip = ip_address(host)
    except ValueError:
        return "computer" if host == "localhost" else "anywhere"
    if ip.is_loopback:
        return "computer"
    return "network" if ip.is_private else "anywhere"
