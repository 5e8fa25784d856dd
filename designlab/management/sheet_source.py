"""What `import_sheet` is given: a sheet's file, or a folder with its lists and parameters too."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from designlab.designs.cards.importing.plans import Plan, apply_import
from designlab.designs.content import Content
from designlab.designs.models import Version
from designlab.designs.referee.sheet_folders import plan_list, with_parameters
from designlab.designs.versions.drafts import edit_draft
from designlab.errors import Refusal
from designlab.formats.sheet_files import read_parameters, read_sheet
from designlab.formats.spreadsheets import read_workbook
from designlab.management.base import (
    read_file,
)

SHEET, PARAMETERS = "sheet.txt", "parameters.toml"


class SheetSource:
    def __init__(self, path: Path, encoding: str) -> None:
        self.is_folder, self.encoding = path.is_dir(), encoding
        self.path = path / SHEET if self.is_folder else path
        data = read_file(str(self.path))
        with _blamed(self.path):
            self.text, notices = read_sheet(data, encoding)
        self.notices = list(notices)
        # Whether the files beside it are read too.
        self.is_whole = self.is_folder

    def into(self, draft: Version) -> Content:
        for path in self.beside() if self.is_folder else ():
            data = read_file(str(path))
            with _blamed(path):
                if path.name == PARAMETERS:
                    values = read_parameters(data, self.encoding)
                    edit_draft(draft, partial(with_parameters, values=values))
                else:
                    apply_import(draft, self._plan(draft, path, data))
        return edit_draft(draft, lambda content: replace(content, sheet=self.text))

    def alone(self) -> Content:
        """With no game to check it against, the files beside it stand in for one."""
        content, self.is_whole = Content(sheet=self.text), True
        for path in self.beside():
            data = read_file(str(path))
            with _blamed(path):
                if path.name == PARAMETERS:
                    content = with_parameters(content, read_parameters(data, self.encoding))
                else:
                    lists = self._plan(None, path, data).after
                    content = replace(content, card_lists=content.card_lists + lists)
            self.notices.append(f"It was checked with {path.name}.")
        return content

    def beside(self) -> list[Path]:
        """A lone sheet may lie among other people's files, so only lists that it names count."""
        paths = sorted(self.path.parent.glob("[!.]*"))
        lists = [path for path in paths if path.suffix.lower() == ".csv"]
        named = [path for path in lists if path.stem.casefold() in self.text.casefold()]
        return [*(lists if self.is_folder else named), *(p for p in paths if p.name == PARAMETERS)]

    def _plan(self, draft: Version | None, path: Path, data: bytes) -> Plan:
        plan = plan_list(draft, read_workbook(data, self.encoding), path.name, path.stem)
        self.notices += [f"{path.name}: {notice}" for notice in plan.reading.notices]
        return plan


@contextmanager
def _blamed(path: Path) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from refusal
