"""Running typst. Users' text reaches it only as JSON, so it is never read as markup."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec
import typst
from PIL import Image

from designlab.formats.pictures import is_see_through
from designlab.formats.symbols import SYMBOLS, symbol_svg
from designlab.printing.typeset.cards import Pictures
from designlab.printing.typeset.fonts import fonts

TEMPLATES = Path(__file__).with_name("typst")
_ICON_PIXELS = 160


class Typeset(NamedTuple):
    # One PDF, or a PNG for each page.
    files: list[bytes]
    # What the template marked: the numbers of its pages, or of the sides whose text does not fit.
    reported: set[int]


class Typesetter:
    """Works in a folder that holds all that typst may read: our templates and the pictures."""

    def __init__(self, folder: Path, pictures: Pictures) -> None:
        shutil.copytree(TEMPLATES, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        self.folder = folder
        self.pictures = pictures
        self.placed: dict[tuple[str, int], dict[str, Any] | None] = {}

    def picture(self, key: str, pixels: int) -> dict[str, Any] | None:
        """A copy no larger than is needed to cover that many pixels. None if there is none."""
        if key not in self.pictures:
            return None
        if (key, pixels) not in self.placed:
            try:
                self.placed[key, pixels] = self._copy(self.pictures[key], pixels)
            except OSError:
                self.placed[key, pixels] = None
        return self.placed[key, pixels]

    def icon(self, icon: str) -> str:
        """The file of a symbol or of an uploaded picture. Empty if that is missing."""
        if icon not in SYMBOLS:
            picture = self.picture(icon, _ICON_PIXELS)
            return picture["file"] if picture else ""
        if not (path := self.folder / f"{icon}.svg").exists():
            path.write_text(symbol_svg(icon))
        return path.name

    def pdf(self, template: str, document: dict[str, Any], *, tags: bool = False) -> Typeset:
        """Tags help a screen reader through a rulebook, but only slow down sheets of cards."""
        compiler = self._compiler(template, document)
        return _reported(compiler, compiler.compile(pdf_tags=tags))

    def images(self, document: dict[str, Any], dpi: float) -> Typeset:
        compiler = self._compiler("sides.typ", document)
        return _reported(compiler, compiler.compile(format="png", ppi=dpi))

    def _compiler(self, template: str, document: dict[str, Any]) -> typst.Compiler:
        inputs = {"document": msgspec.json.encode(document).decode()}
        main = self.folder / template
        return typst.Compiler(main, root=self.folder, font_paths=fonts(), sys_inputs=inputs)

    def _copy(self, source: Path, pixels: int) -> dict[str, Any]:
        with Image.open(source) as image:
            width, height = image.size
            scale = min(1, pixels / min(width, height))
            image.thumbnail((max(1, width * scale), max(1, height * scale)))
            # JPEG would blur line art and lose a see-through ground; PNG would bloat a painting.
            clear = is_see_through(image)
            as_png = clear or (image.format == "PNG" and image.getcolors(1024) is not None)
            name = f"{len(self.placed)}.{'png' if as_png else 'jpg'}"
            copy = image if as_png else image.convert("RGB")
            copy.save(self.folder / name, quality=90, compress_level=1)
        return {"file": name, "clear": clear, "width": width, "height": height}


@contextmanager
def typesetter(pictures: Pictures) -> Iterator[Typesetter]:
    with TemporaryDirectory(prefix="designlab-print-", ignore_cleanup_errors=True) as folder:
        yield Typesetter(Path(folder), pictures)


def _reported(compiler: typst.Compiler, output: bytes | list[bytes] | None) -> Typeset:
    report = json.loads(compiler.query("<report>", field="value"))
    files = output if isinstance(output, list) else [output or b""]
    return Typeset(files, set(report))
