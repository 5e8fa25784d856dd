"""What the host chooses through environment variables, and the data folder's secret key."""

import os
import re
import secrets
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
import tzlocal
from django.core.files import locks

from designlab.errors import Refusal


def switched_on(name: str) -> bool:
    return os.environ.get(name, "").strip().lower() in {"1", "on", "true", "yes"}


def seconds(name: str, usual: float) -> float:
    text = os.environ.get(name, "").strip()
    if text and not re.fullmatch(r"\d{1,3}(\.\d+)?", text):
        raise Refusal(f"{name} is {text!r}, but must be a number of seconds, such as {usual}.")
    return float(text) if text else usual


def data_folder() -> Path:
    named = os.environ.get("DESIGNLAB_DATA")
    folder = Path(named).expanduser() if named else usual_data_folder()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal(_unusable(folder, error)) from error
    return folder.resolve()


def usual_data_folder() -> Path:
    return platformdirs.user_data_path("designlab", False)


def backup_folder() -> Path | None:
    named = os.environ.get("DESIGNLAB_BACKUPS", "").strip()
    return Path(named).expanduser().absolute() if named else None


def secret_key(folder: Path) -> str:
    """Generated once: a new key would sign everyone out."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            path.touch(mode=0o600)
        if not path.stat().st_size:
            with path.open("a") as file:
                # Several processes may start at once, and all must end up with the same key.
                locks.lock(file, locks.LOCK_EX)
                if not path.stat().st_size:
                    file.write(secrets.token_urlsafe(50))
        return path.read_text().strip()
    except OSError as error:
        raise Refusal(_unusable(folder, error)) from error


def public_url() -> str:
    url = os.environ.get("DESIGNLAB_URL", "").strip().rstrip("/")
    if url and not _is_origin(url):
        raise Refusal(f"DESIGNLAB_URL is {url!r}, but must look like https://games.example.org.")
    return url.lower()


def trusted_proxies() -> list[str]:
    named = os.environ.get("DESIGNLAB_PROXIES", "").replace(",", " ").split()
    for proxy in named:
        try:
            ip_network(proxy)
        except ValueError as error:
            raise Refusal(
                f"DESIGNLAB_PROXIES has {proxy!r}, but takes addresses and networks, "
                "such as 10.0.0.5 or 10.0.0.0/24."
            ) from error
    return named or ["127.0.0.1", "::1"]


def time_zone() -> str:
    """The host's own, so that an evening's playtest is dated that evening."""
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError):
        return "UTC"


def _is_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    has_more = parts.path or parts.query or parts.fragment or parts.username
    return parts.scheme in {"http", "https"} and has_host and not has_more


def _unusable(folder: Path, error: OSError) -> str:
    return f"The data folder {folder} cannot be used ({error.strerror}). Set DESIGNLAB_DATA."
