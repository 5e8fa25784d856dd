"""The sample games: every folder called `notebook` in `games` or in a referee plug-in's package."""

import hashlib
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from django.db import transaction

from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.library.format import Files, read_folder, read_game
from designlab.library.format.files import GAME_FILE
from designlab.library.format.loading import sample_order
from designlab.library.models import LoadedSample
from designlab.playtests.testers.register import testers_of
from games.engine.plugins import GROUP


class Loading(NamedTuple):
    loaded: list[Game]
    unchanged: int
    # A plug-in's broken notebook must not keep the site from starting, so these are not raised.
    failures: list[str]


def load_samples() -> Loading:
    rows = LoadedSample.objects.values_list("folder", "fingerprint", "game")
    known = {name: fingerprint if game else None for name, fingerprint, game in rows}
    changed, loaded, failures, unchanged = [], [], [], 0
    for name, folder in notebook_folders().items():
        if name in known and known[name] is None:
            continue
        try:
            files = read_folder(folder)
            if known.get(name) == _fingerprint(files):
                unchanged += 1
            else:
                changed.append((sample_order(files), name, files))
        except Refusal as refusal:
            failures.append(f"The sample in {name} was not loaded. {refusal}")
    for _, name, files in sorted(changed):
        try:
            loaded.append(_load(name, files))
        except Refusal as refusal:
            failures.append(f"The sample in {name} was not loaded. {refusal}")
    return Loading(loaded, unchanged, failures)


@transaction.atomic
def remove_sample(sample: Game) -> None:
    """People's copies stay."""
    testers_of(sample).filter(account=None).delete()
    sample.delete()


def notebook_folders() -> dict[str, Path]:
    """By their path within their package, which is the same wherever that is installed."""
    packages = {"games", *(point.module.partition(".")[0] for point in entry_points(group=GROUP))}
    folders = {}
    for spec in filter(None, map(find_spec, sorted(packages))):
        for root in map(Path, spec.submodule_search_locations or ()):
            for path in sorted(root.rglob(f"notebook/{GAME_FILE}")):
                folders[path.parent.relative_to(root.parent).as_posix()] = path.parent
    return folders


@transaction.atomic
def _load(name: str, files: Files) -> Game:
    """A refreshed sample keeps its address, its place among the samples and its copies."""
    kept: dict[str, Any] = {}
    copies = []
    if old := Game.with_binned.filter(loaded_sample__folder=name).first():
        kept = {"pk": old.pk, "slug": old.slug, "uuid": old.uuid}
        copies = list(Game.with_binned.filter(copied_from=old).values_list("pk", flat=True))
        LoadedSample.objects.filter(folder=name).delete()
        remove_sample(old)
    game = read_game(files, None, is_sample=True, **kept)
    Game.with_binned.filter(pk__in=copies).update(copied_from=game)
    LoadedSample.objects.create(game=game, folder=name, fingerprint=_fingerprint(files))
    return game


def _fingerprint(files: Files) -> str:
    digests = [(path, hashlib.sha256(data).hexdigest()) for path, data in files.items()]
    return hashlib.sha256(repr(digests).encode()).hexdigest()
