"""A sheet's text as it is stored."""

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.text import SURROGATE

SHEET_TOO_LONG = f"A sheet can have at most {limits.SHEET_CHARACTERS:,} characters."


def stored_form(text: str) -> str:
    """With Unix line ends and one at its end. Every line keeps its number and its indenting."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    text = SURROGATE.sub("\ufffd", text).rstrip()
    if len(text) > limits.SHEET_CHARACTERS:
        raise Refusal(SHEET_TOO_LONG)
    return text and f"{text}\n"
