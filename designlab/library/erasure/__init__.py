"""Erasing a tester at their request: their name, their words and photos of them."""

from designlab.library.erasure.erasing import Traces, erase_tester, traces_of
from designlab.library.erasure.names import ERASED

__all__ = ["ERASED", "Traces", "erase_tester", "traces_of"]
