"""The typefaces, and which characters none of them has."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution

import typst
from fontTools.ttLib import TTFont, TTLibError

_OURS = str(distribution("font-source-sans-pro").locate_file("font_source_sans_pro/files"))
# Controls, joiners and spaces are drawn without a glyph.
_UNSEEN = {"Cc", "Cf", "Zs", "Zl", "Zp"}


@cache
def fonts() -> typst.Fonts:
    """Ours, so that cards look the same everywhere, then the computer's for other scripts."""
    return typst.Fonts(font_paths=[_OURS])


def missing_characters(text: str) -> set[str]:
    """Typst draws an empty box for these, and says nothing."""
    missing = {
        character
        for character in set(text)
        if not character.isascii()
        and unicodedata.category(character) not in _UNSEEN
        and not unicodedata.name(character, "").startswith("VARIATION SELECTOR")
    }
    for path, index in _font_files():
        if not missing:
            break
        covered = _coverage(path, index)
        missing = {character for character in missing if ord(character) not in covered}
    return {character for character in missing if not _is_built_in(character)}


def _font_files() -> Iterator[tuple[str, int]]:
    """One file of each family, ours first."""
    on_disk = [(font, font.path) for font in fonts().fonts() if font.path]
    on_disk.sort(key=lambda f: (_OURS not in f[1], f[0].style != "normal", abs(f[0].weight - 400)))
    families = set()
    for font, path in on_disk:
        if font.family not in families:
            families.add(font.family)
            yield path, font.index


@cache
def _coverage(path: str, index: int) -> frozenset[int]:
    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            return frozenset(font.getBestCmap() or ())
    except (OSError, TTLibError, KeyError):
        return frozenset()


@cache
def _is_built_in(character: str) -> bool:
    """Typst's own fonts are not files to look into, but PDF/A refuses a missing glyph."""
    # Letters of these scripts are in none of them, and a deck can hold thousands.
    if unicodedata.east_asian_width(character) == "W" and character.isalpha():
        return False
    try:
        typst.Compiler(b"#sys.inputs.text", font_paths=_built_in()).compile(
            sys_inputs={"text": character}, pdf_standards="a-2b"
        )
    except typst.TypstError:
        return False
    return True


@cache
def _built_in() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False)
