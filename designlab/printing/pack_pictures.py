"""A pack's pictures: shrunk to fit, and written into the page itself."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from PIL import Image

from designlab.formats.symbols import with_symbols_inline

# About 270 dots an inch across a poker card.
FULL_PIXELS = 680
_SCREEN_PIXELS = 420
# A diagram in the rules is shown across the page.
_WIDER_IN_RULES = 2
_PENDING = "/pack-pictures/"
_ON_THE_SITE = re.compile(r'(<img\b[^<>]*?) src="(/[^"]*)"')
_WRITTEN_IN = re.compile(r'(<img\b[^<>]*?) src="(data:[^"]*)"')
_MOST_REPEATED_BYTES = 20_000
_BLANK = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E"


def pending_address(key: str) -> str:
    """Stands for a picture until `PackPictures.written_into` puts it there."""
    return _PENDING + key


class PackPictures:
    def __init__(
        self, originals: Mapping[str, Path], in_rules: Collection[str], folder: Path
    ) -> None:
        self.files = dict(originals)
        self._in_rules, self._folder = in_rules, folder

    def shrink(self, pixels: int) -> None:
        """To that many a side. Each time from the last copy, which is quicker to read."""
        sources, self.files = self.files, {}
        for key, source in sources.items():
            # A picture whose file is lost is left out, as it is in any print.
            with suppress(OSError), Image.open(source) as image:
                image.thumbnail(self._box(key, pixels))
                copy = self._folder / f"{pixels}-{key}"
                image.save(copy, image.format, quality=85, compress_level=1)
                self.files[key] = copy

    def written_into(self, html: str) -> str:
        """Any other picture on the site loses its address, since a pack asks for nothing."""
        addresses = {pending_address(key): self._as_data(key) for key in self.files}

        def written(found: re.Match[str]) -> str:
            address = addresses.get(found[2])
            return f'{found[1]} src="{address}"' if address else found[1]

        return _without_repeats(_ON_THE_SITE.sub(written, with_symbols_inline(html)))

    def _as_data(self, key: str) -> str:
        output = BytesIO()
        with Image.open(self.files[key]) as image:
            image.thumbnail(self._box(key, _SCREEN_PIXELS))
            image.save(output, "WEBP", quality=72, method=2)
        return f"data:image/webp;base64,{b64encode(output.getvalue()).decode()}"

    def _box(self, key: str, pixels: int) -> tuple[int, int]:
        side = pixels * (_WIDER_IN_RULES if key in self._in_rules else 1)
        return side, side


def _without_repeats(html: str) -> str:
    """A picture that many cards show is written once, in a style, which needs no script."""
    uses = Counter(address for _, address in _WRITTEN_IN.findall(html))
    repeated = (one for one, count in uses.items() if len(one) * (count - 1) > _MOST_REPEATED_BYTES)
    numbers = {address: number for number, address in enumerate(repeated)}

    def shared(found: re.Match[str]) -> str:
        number = numbers.get(found[2])
        return found[0] if number is None else f'{found[1]} src="{_BLANK}" data-picture="{number}"'

    rules = "".join(f'[data-picture="{n}"]{{content:url({one})}}' for one, n in numbers.items())
    return _WRITTEN_IN.sub(shared, html).replace("</style>", f"{rules}</style>", 1)
