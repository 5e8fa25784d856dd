"""A version's sheet, from the file that its entry names."""

from designlab.designs.content import Content
from designlab.designs.referee.engine_input import design_without_sheet
from designlab.formats.sheet_text import stored_form
from designlab.library.format.entries import TomlSection, decoded
from games.engine import Unplayable
from games.sheet.first_format import converted


def read_sheet_file(version: TomlSection, content: Content) -> str:
    """0.1.0 wrote a sheet as TOML, which is converted with the help of the version's `content`."""
    if "sheet" not in version.values:
        return ""
    path, data = version.file("sheet")
    if not path.lower().endswith(".toml"):
        with version.blamed():
            return stored_form(decoded(path, data))
    entry = TomlSection.of_file(path, version.files)
    try:
        with entry.blamed():
            return stored_form(converted(entry.values, design_without_sheet(content)))
    except Unplayable as error:
        raise entry.refusal(str(error)) from error
