"""A version's sheet, from the file that its entry names."""

from designlab.formats.sheet_text import stored_form
from designlab.library.format.entries import TomlSection, decoded


def read_sheet_file(version: TomlSection) -> str:
    if "sheet" not in version.values:
        return ""
    with version.blamed():
        return stored_form(decoded(*version.file("sheet")))
