"""Erasing a tester at their request: their name, their words and photos of them."""

from designlab.library.erasure.erasing import erase_tester
from designlab.library.erasure.traces import Traces, traces_of

__all__ = ["Traces", "erase_tester", "traces_of"]
