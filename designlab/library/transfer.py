"""Moving one game from a site to another, as a zip."""

import re
from contextlib import suppress

from designlab.accounts.models import User
from designlab.designs.attachments import file_path, remove_unused_files
from designlab.designs.models import Game
from designlab.errors import Refusal
from designlab.library.format import Files, read_game, read_zip, write_game, write_zip
from designlab.library.format.entries import TomlSection
from designlab.library.format.files import GAME_FILE
from designlab.planner import recount_on_commit
from designlab.printing.setup import remember_old_boxes

STORED_FILE = re.compile(r"files/([0-9a-f]{32}\.[0-9a-z]{1,10})")


def export_game(game: Game) -> bytes:
    return write_zip(write_game(game))


def import_game(data: bytes, name: str, owner: User | None) -> Game:
    """Always a new game, even beside the one that it was exported from."""
    files = read_zip(data, name)
    new_keys = {key for key in _keys_in(files) if not file_path(key).exists()}
    try:
        game = read_game(files, owner)
    except Refusal:
        remove_unused_files(new_keys)
        raise
    if TomlSection.of_file(GAME_FILE, files).need("format", int) == 1:
        remember_old_boxes(game)
    recount_on_commit()
    return game


def size_of_files(game: Game) -> int:
    """In bytes. Pictures are most of a large export."""
    size = 0
    for key in set(game.attachments.values_list("key", flat=True)):
        with suppress(FileNotFoundError):
            size += file_path(key).stat().st_size
    return size


def _keys_in(files: Files) -> list[str]:
    return [found[1] for path in files if (found := STORED_FILE.fullmatch(path))]
