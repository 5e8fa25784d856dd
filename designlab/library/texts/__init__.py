"""What search and erasure do with each field of text."""

from designlab.library.texts.declarations import TEXTS
from designlab.library.texts.uses import Erase, Search, Texts, Use

__all__ = ["TEXTS", "Erase", "Search", "Texts", "Use"]
