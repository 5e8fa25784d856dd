"""What a browser needs to install the site, and to know what to keep."""

import hashlib
import json
from functools import cache
from importlib.metadata import version

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from designlab.accounts.models import User
from designlab.designs.models import Game
from designlab.offline.marks import games_kept_offline
from designlab.web import access
from designlab.web.offline.entries import account_key
from designlab.web.offline.pages import versions_kept

SHARED_FILES = [settings.STATIC_URL, "/symbols/"]


@cache
def release() -> str:
    return f"{version('designlab')} {getattr(staticfiles_storage, 'manifest_hash', '')}"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icons/app-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": "Designlab",
        "short_name": "Designlab",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#f9f9f8",
        "theme_color": "#3a5bc7",
        "icons": icons,
        "shortcuts": [{"name": "Offline games", "url": reverse("offline_home")}],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@cache_control(no_cache=True)
@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only what lies below its own address, so a static file cannot be it."""
    scripts = [static("js/outbox.js"), static("js/offline-worker.js")]
    return HttpResponse(f"importScripts(...{json.dumps(scripts)});\n", "text/javascript")


@never_cache
@require_safe
def contents(request: HttpRequest) -> HttpResponse:
    """The copies that this device should hold, and no others. See `static/js/offline-worker.js`."""
    user, home = request.user, reverse("offline_home")
    games = list(games_kept_offline(user)) if isinstance(user, User) else []
    site = {
        "start": home,
        "files": SHARED_FILES,
        "standsFor": {reverse("home"): home},
        "stamp": _stamp([(game.slug, game.title) for game in games]),
    }
    copies = [site, *(_copy_of(request, game) for game in games)]
    return JsonResponse({"account": account_key(user), "copies": copies})


def _copy_of(request: HttpRequest, game: Game) -> dict[str, object]:
    def at(route: str, *more: str) -> str:
        return reverse(route, args=[game.slug, *more])

    start, may_edit = at("offline_game"), access.can(request, game).edit
    stands_for = {at("game"): start, at("journal"): start}
    for kept in reversed(versions_kept(game)):
        for part in ("rules", "cards"):
            copy = at(f"offline_{part}", kept.ref)
            stands_for |= {at(part): copy, at(f"version_{part}", kept.ref): copy}
    if may_edit:
        stands_for[at("log_playtest")] = at("offline_log")
    versions = game.versions.order_by("pk").values_list("pk", "label", "is_draft", "edited_at")
    last_play = game.playtests.aggregate(last=Max("pk"))
    return {
        "start": start,
        "files": [*SHARED_FILES, at("attachment", "key").removesuffix("key")],
        "standsFor": stands_for,
        "stamp": _stamp([game.title, stands_for, list(versions), last_play]),
    }


def _stamp(facts: object) -> str:
    return hashlib.sha256(repr([release(), facts]).encode()).hexdigest()[:16]
