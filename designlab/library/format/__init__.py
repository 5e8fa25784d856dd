"""A whole game as plain files: exports, copies and the samples' notebooks all use it."""

from designlab.library.format.files import Files, read_folder, read_zip, write_zip
from designlab.library.format.loading import read_game
from designlab.library.format.writing import write_game

__all__ = ["Files", "read_folder", "read_game", "read_zip", "write_game", "write_zip"]
