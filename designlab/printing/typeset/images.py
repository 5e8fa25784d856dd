"""One PNG for each side of a card."""

from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image

from designlab.printing.typeset import sides
from designlab.printing.typeset.cards import Pictures, Progress, no_progress
from designlab.printing.typeset.sizes import INCH, PRINT_DPI, Size
from designlab.printing.typeset.typesetting import typesetter

# Few enough to keep memory small and progress moving.
_BATCH = 24


class Camera:
    """Draws sides, and keeps count of progress and of what the designer should be told."""

    def __init__(
        self, pictures: Pictures, total: int = 0, progress: Progress = no_progress
    ) -> None:
        self.pictures = pictures
        self.total = total
        self.progress = progress
        self.drawn: list[sides.Side] = []
        self.overflowing: set[int] = set()

    @property
    def notices(self) -> list[str]:
        return sides.notices_about(self.drawn, self.overflowing, self.pictures)

    def with_bleed(self, shown: Sequence[sides.Side], size: Size) -> Iterator[bytes]:
        return self._draw(shown, size.pixels_with_bleed, PRINT_DPI)

    def trimmed(
        self, shown: Sequence[sides.Side], size: Size, width: int, *, low_ink: bool = False
    ) -> Iterator[bytes]:
        pixels = (width, round(width * size.height / size.width))
        return self._draw(shown, pixels, width / size.width * INCH, low_ink)

    def _draw(
        self,
        shown: Sequence[sides.Side],
        pixels: tuple[int, int],
        dpi: float,
        low_ink: bool = False,
    ) -> Iterator[bytes]:
        page = [count / dpi * INCH for count in pixels]
        with typesetter(self.pictures) as setter:
            for start in range(0, len(shown), _BATCH):
                batch = shown[start : start + _BATCH]
                described = [sides.describe(side, setter, dpi) for side in batch]
                done = setter.images({"page": page, "sides": described, "low_ink": low_ink}, dpi)
                self.overflowing |= {len(self.drawn) + number for number in done.reported}
                self.drawn += batch
                self.progress(len(self.drawn), self.total)
                yield from done.files


def opened(png: bytes) -> Image.Image:
    """Without transparency, which printers and virtual tabletops may refuse."""
    return Image.open(BytesIO(png)).convert("RGB")


def encoded(image: Image.Image, kind: str) -> bytes:
    output = BytesIO()
    image.save(output, kind, quality=92, subsampling=0, compress_level=3, dpi=(PRINT_DPI,) * 2)
    return output.getvalue()
