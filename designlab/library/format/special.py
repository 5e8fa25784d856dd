"""The kinds of row that have more to them than their fields."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from typing import Any

import msgspec
from django.db.models import Q

from designlab.accounts.models import User
from designlab.designs.attachments import file_path, restore_file
from designlab.designs.binning import outside_bin
from designlab.designs.content import Content
from designlab.designs.models import Attachment, Game, Version, VersionContent
from designlab.designs.rules.sections import keyed_sections
from designlab.designs.versions.drafts import encode
from designlab.designs.versions.labels import give_label
from designlab.journal.models import Note, Problem
from designlab.library.format.contents import read_content, write_content
from designlab.library.format.entries import TomlSection
from designlab.library.format.files import Files
from designlab.library.format.kind import RowKind
from designlab.playtests.models import Playtest, Response, Tester
from designlab.printing.models import PrintSetup
from designlab.printing.setup import Setup

MADE_UP_TESTER = re.compile(r"Tester [A-H]")


class Attachments(RowKind):
    def rows(self, game: Game) -> Iterable[Attachment]:
        kept = game.attachments.filter(
            outside_bin(Note, "notes"),
            outside_bin(Playtest, "playtests"),
            outside_bin(Playtest, "moments__playtest"),
        )
        rows = kept.distinct().order_by("pk")
        return [row for row in rows if file_path(row.key).exists()]

    def write_special(self, row: Attachment, files: Files) -> dict[str, Any]:
        files[f"files/{row.key}"] = file_path(row.key).read_bytes()
        return {"name": row.name, "file": f"files/{row.key}"}

    def read_special(self, row: Attachment, entry: TomlSection, owner: User | None) -> Attachment:
        path, data = entry.file("file")
        file_name = PurePosixPath(path).name
        row.key, row.width, row.height = restore_file(data, file_name)
        row.name, row.uploader = entry.get("name", str, default=file_name)[-200:], owner
        return row


class PrintSetups(RowKind):
    def write_special(self, row: PrintSetup, files: Files) -> dict[str, Any]:
        return {"settings": row.document}

    def read_special(self, row: PrintSetup, entry: TomlSection, owner: User | None) -> PrintSetup:
        row.document = entry.need("settings", str)
        try:
            msgspec.json.decode(row.document, type=Setup)
        except msgspec.DecodeError as error:
            raise entry.refusal(f"“settings” cannot be read ({error}).") from error
        return row


class Versions(RowKind):
    def rows(self, game: Game) -> Iterable[Version]:
        """In the order of their making, which breaks ties of date, but each after its parent."""
        waiting = {v.pk: v for v in game.versions.select_related("stored_content").order_by("pk")}
        ordered: list[Version] = []
        for first in list(waiting):
            line = []
            pk: int | None = first
            while pk in waiting:
                line.append(waiting.pop(pk))
                pk = line[-1].parent_id
            ordered += reversed(line)
        return ordered

    def write_special(self, row: Version, files: Files) -> dict[str, Any]:
        return ({"draft": True} if row.is_draft else {}) | write_content(row, files)

    def read_special(self, row: Version, entry: TomlSection, owner: User | None) -> Version:
        row.is_draft = entry.get("draft", bool, default=False)
        if row.label or not row.is_draft:
            give_label(row, row.label)
        content = read_content(entry, row.parent.content if row.parent else None, row.label)
        row.save()
        VersionContent.objects.create(version=row, document=encode(content))
        return row


class Testers(RowKind):
    def rows(self, game: Game) -> Iterable[Tester]:
        seated = Q(pk__in=game.playtests.values("seats__tester"))
        answered = Q(pk__in=game.responses.filter(outside_bin(Response)).values("tester"))
        return list(Tester.objects.filter(seated | answered).order_by("pk"))

    def read_special(self, row: Tester, entry: TomlSection, owner: User | None) -> Tester:
        """Someone who tested two of an account's games stays one person when both are moved."""
        row.account = owner
        known = owner and "uuid" in entry.values and owner.testers.filter(uuid=entry.values["uuid"])
        return (known and known.first()) or row


class PlaytestRows(RowKind):
    def write_special(self, row: Playtest, files: Files) -> dict[str, Any]:
        return {"seat_order_known": row.seat_order_known}

    def read_special(self, row: Playtest, entry: TomlSection, owner: User | None) -> Playtest:
        """Where a file does not say, only tables and the example's own plays are in seat order."""
        names = [str(seat.get("tester")) for seat in entry.each("seats", dict)]
        is_made_up = row.game.is_example and names and all(map(MADE_UP_TESTER.fullmatch, names))
        presumed = row.source == Playtest.Source.TABLE or bool(is_made_up)
        row.seat_order_known = entry.get("seat_order_known", bool, default=presumed)
        return row


class Problems(RowKind):
    def write_special(self, row: Problem, files: Files) -> dict[str, Any]:
        keys = {"section_key": row.section_key, "card_key": row.card_key}
        return {name: key for name, key in keys.items() if key}

    def read_special(self, row: Problem, entry: TomlSection, owner: User | None) -> Problem:
        """By hand, a section is given by its heading and a card by its name."""
        for part, named in (("section", _sections), ("card", _cards)):
            key = entry.get(f"{part}_key", str, default="")[:40]
            if name := entry.get(part, str):
                versions = [row.version] if row.version else []
                versions += row.game.versions.order_by("-pk")
                keys = (key for v in versions for key, its in named(v.content) if its == name)
                if not (key := next(keys, "")):
                    raise entry.refusal(f"no version has a {part} called “{name}”.")
            setattr(row, f"{part}_key", key)
        return row


def _sections(content: Content) -> Iterator[tuple[str, str]]:
    return ((key, section.heading) for key, section in keyed_sections(content).items())


def _cards(content: Content) -> Iterator[tuple[str, str]]:
    return ((card.key, card.name) for cards in content.card_lists for card in cards.cards)
