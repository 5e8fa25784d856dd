"""Files as a new game: all of it or, after a refusal that names the file and the cause, none."""

from collections import defaultdict
from typing import Any, NamedTuple
from uuid import uuid4

from django.db import DataError, IntegrityError, transaction

from designlab.accounts.models import User
from designlab.designs.games import create_game
from designlab.designs.models import Game, Version
from designlab.designs.versions.main_line import settle_history
from designlab.library.format.entries import Misread, TomlSection
from designlab.library.format.files import GAME_FILE, Files
from designlab.library.format.kind import BATCH, RowKind
from designlab.library.format.kinds import FORMAT, GAME, KINDS
from designlab.library.format.logs import settle_tables
from designlab.library.format.values import from_toml


@transaction.atomic
def read_game(files: Files, owner: User | None, **details: Any) -> Game:
    """`details` are fields of the game that win over its file's. A UUID in use is replaced."""
    game = _create_game(TomlSection.of_file(GAME_FILE, files), owner, details)
    reader = _Reader(game, owner, files)
    for kind in KINDS:
        reader.read(kind)
    entries = [read.entry for reads in reader.by_model.values() for read in reads]
    for entry in [*reader.documents.values(), *entries]:
        entry.finish()
    _settle(game)
    return game


def sample_order(files: Files) -> int:
    return int(TomlSection.of_file(GAME_FILE, files).get("sample_order", int, default=1000))


def _create_game(entry: TomlSection, owner: User | None, details: dict[str, Any]) -> Game:
    if (number := entry.need("format", int)) not in range(1, FORMAT + 1):
        raise entry.refusal(
            f"it is in format {number}, and this Designlab reads up to {FORMAT}. Update Designlab."
        )
    entry.need("title", str)
    entry.get("sample_order", int)
    entry.known.update(field.name for field in GAME.fields)
    values = {f.name: from_toml(f, entry) for f in GAME.fields if f.name in entry.values}
    entry.finish()
    if "uuid" in values and Game.with_binned.filter(uuid=values["uuid"]).exists():
        del values["uuid"]
    with entry.blamed():
        return create_game(owner, **values | details)


def _settle(game: Game) -> None:
    """Make true what the site takes for granted and a hand-written file need not say."""
    settle_history(game)
    settle_tables(game)
    if draft := game.versions.filter(is_draft=True, playtests__isnull=False).first():
        raise Misread(f"playtests.toml: {draft} has been played, so it cannot be a draft.")
    game.versions.filter(seal="", playtests__isnull=False).update(seal=Version.Seal.PLAYED)
    for version in [None, *game.versions.all()]:
        playtests = game.playtests.filter(version=version)
        game.responses.filter(playtest__in=playtests).update(version=version)


class _Read(NamedTuple):
    row: Any
    entry: TomlSection
    names: list[str]


class _Reader:
    def __init__(self, game: Game, owner: User | None, files: Files) -> None:
        self.game, self.owner = game, owner
        paths = dict.fromkeys(kind.file for kind in KINDS if kind.file)
        self.documents = {path: TomlSection.of_file(path, files) for path in paths}
        self.by_model: dict[Any, list[_Read]] = defaultdict(list)
        self.named: dict[tuple[Any, str], Any] = {}

    def read(self, kind: RowKind) -> None:
        holders = (
            self.by_model[kind.holder]
            if kind.within
            else [_Read(None, self.documents[kind.file], [])]
        )
        reads = self.by_model[kind.model]
        for holder in holders:
            for entry in holder.entry.entries(kind.name):
                with entry.blamed():
                    reads.append(self._read_row(kind, entry, holder))
        self._save(kind, [read for read in reads if read.row._state.adding])
        for field in kind.fields:
            for read in reads if field.many_to_many else ():
                names = read.entry.each(field.name, str)
                if others := [self._find(field, name, read.entry) for name in names]:
                    getattr(read.row, field.name).set(others)

    def _read_row(self, kind: RowKind, entry: TomlSection, holder: _Read) -> _Read:
        row = kind.model(**{kind.within: holder.row} if kind.within else {})
        if kind.has("game"):
            row.game = self.game
        for field in kind.fields:
            entry.known.add(field.name)
            if field.many_to_many or (field.name not in entry.values and _is_optional(field)):
                continue
            if field.is_relation:
                setattr(row, field.name, self._find(field, entry.need(field.name, str), entry))
            else:
                setattr(row, field.name, from_toml(field, entry))
        if "uuid" in entry.values and kind.model._base_manager.filter(uuid=row.uuid).exists():
            row.uuid = uuid4()
        row = kind.read_special(row, entry, self.owner)
        own = [str(entry.values[kind.named_by])] if kind.named_by in entry.values else []
        if kind.within:
            own = [f"{outer}/{name}" for outer in holder.names for name in own]
        ids = list(filter(None, [entry.get("id", str), entry.values.get("uuid")]))
        if any((kind.model, name) in self.named for name in ids):
            raise entry.refusal("an earlier entry has the same id or UUID.")
        self.named.update({(kind.model, name): row for name in own + ids})
        return _Read(row, entry, own + ids)

    def _find(self, field: Any, name: str, entry: TomlSection) -> Any:
        if (field.related_model, name) not in self.named:
            noun = field.related_model._meta.verbose_name
            where = " above it" if field.related_model is field.model else ""
            raise entry.refusal(f"“{field.name}” is “{name}”, but there is no such {noun}{where}.")
        return self.named[field.related_model, name]

    def _save(self, kind: RowKind, reads: list[_Read]) -> None:
        for start in range(0, len(reads), BATCH):
            batch = reads[start : start + BATCH]
            try:
                with transaction.atomic():
                    kind.model._base_manager.bulk_create(read.row for read in batch)
            except (IntegrityError, DataError, OverflowError):
                # One at a time, to name the entry at fault.
                for read in batch:
                    _save_alone(read)


def _save_alone(read: _Read) -> None:
    try:
        with transaction.atomic():
            read.row.save(force_insert=True)
    except (IntegrityError, DataError, OverflowError) as error:
        cause = str(error).splitlines()[0]
        raise read.entry.refusal(f"it repeats an entry or is incomplete ({cause}).") from error


def _is_optional(field: Any) -> bool:
    return bool(field.null or field.blank or field.has_default())
