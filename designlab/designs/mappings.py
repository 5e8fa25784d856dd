"""Remembering how a designer corrected an import, for the next file with those headers."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec
from django.utils import timezone

from designlab.designs.models import Game, Membership, RememberedMapping
from designlab.errors import Refusal
from designlab.formats.archives import ZIP_START
from designlab.formats.mapping import MappedTable, TableMapping
from designlab.formats.mapping.memory import MappingMemory, digest, likest, memory_of
from designlab.formats.other_kinds import OLD_OFFICE_START
from designlab.formats.spreadsheets import read_workbook
from designlab.formats.text import CODE_PAGES, detect_encoding

# Of one subject, in one game.
MAPPINGS_KEPT = 50
RECALLED = "Your choices for the last file with these headers were used again."


def memories_for(game: Game | None, subject: str) -> list[MappingMemory]:
    """The game's own, newest first, and then those of other games with the very same team."""
    if not game:
        return []
    records = RememberedMapping.objects.filter(
        subject=subject, game__in=_with_the_same_team(game)
    ).order_by("-used_at", "-pk")[: 4 * MAPPINGS_KEPT]
    ours_first = sorted(records, key=lambda record: record.game_id != game.pk)
    return [msgspec.json.decode(record.document, type=MappingMemory) for record in ours_first]


def _with_the_same_team(game: Game) -> list[int]:
    teams: defaultdict[int, set[int]] = defaultdict(set)
    near = Membership.objects.filter(user__memberships__game=game).values("game")
    for game_id, user_id in Membership.objects.filter(game__in=near).values_list("game", "user"):
        teams[game_id].add(user_id)
    ours = teams[game.pk]
    return [game_id for game_id, team in teams.items() if team == ours]


def remember_mapping(
    game: Game,
    subject: str,
    mapped: MappedTable,
    mapping: TableMapping,
    encoding: str = "",
    dates: str = "",
) -> None:
    """An empty mapping is kept too: it says that the guess is right again."""
    memory = memory_of(mapped, mapping, encoding, dates)
    record = {"document": msgspec.json.encode(memory).decode(), "used_at": timezone.now()}
    game.mappings.update_or_create(subject=subject, key=memory.key, defaults=record)
    alike = game.mappings.filter(subject=subject)
    old = alike.order_by("-used_at", "-pk").values_list("pk", flat=True)[MAPPINGS_KEPT:]
    alike.filter(pk__in=list(old)).delete()


def recalled_sheet(game: Game | None, subject: str, data: bytes) -> str:
    """Of a workbook with several. Another game's choice is no guide: each may have its own."""
    if not (game and data.startswith((ZIP_START, OLD_OFFICE_START))):
        return ""
    records = game.mappings.filter(subject=subject).order_by("-used_at", "-pk")
    memories = [msgspec.json.decode(record.document, type=MappingMemory) for record in records]
    if not any(memory.sheet for memory in memories):
        return ""
    sheets = {digest(sheet.name): sheet for sheet in read_workbook(data).sheets}
    for memory in memories if len(sheets) > 1 else ():
        if (sheet := sheets.get(memory.sheet)) and likest([memory], sheet):
            return sheet.name
    return ""


def recalled_encoding(memories: Sequence[MappingMemory], data: bytes) -> str:
    """Empty unless one was chosen for these headers, and the file still leaves it in doubt."""
    encodings = dict.fromkeys(memory.encoding for memory in memories if memory.encoding)
    if not encodings or detect_encoding(data) not in CODE_PAGES:
        return ""
    for encoding in encodings:
        try:
            found = likest(memories, read_workbook(data, encoding).sheets[0])
        except Refusal:
            continue
        if found and found.memory.encoding == encoding:
            return encoding
    return ""
