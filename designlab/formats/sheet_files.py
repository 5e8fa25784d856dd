"""A sheet's file as an editor saved it, and the file of parameters that may lie beside it."""

import tomllib

from designlab.errors import Refusal
from designlab.formats.sheet_text import stored_form
from designlab.formats.text import Decoded, decode_text

_DOCUMENTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf")


def read_sheet(data: bytes, encoding: str = "") -> Decoded:
    if data.startswith(_DOCUMENTS):
        raise Refusal("This is a document or an archive. Save the sheet as plain text.")
    text, notices = decode_text(data, encoding) if data else Decoded("")
    if not (text := stored_form(text)):
        raise Refusal("This file is empty.")
    return Decoded(text, notices)


def read_parameters(data: bytes, encoding: str = "") -> dict[str, str]:
    """From lines such as `hand_size = 5`. A decimal keeps its digits as they were typed."""
    try:
        values = tomllib.loads(decode_text(data, encoding).text if data else "", parse_float=str)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"It is not valid TOML: {error}.") from error
    parameters = {}
    for name, value in values.items():
        if not isinstance(value, str | int):
            raise Refusal(f"“{name}” must be a number, true or false, or text in quotes.")
        parameters[name] = ("no", "yes")[value] if isinstance(value, bool) else str(value)
    return parameters
