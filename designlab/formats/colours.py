"""Which ink reads on a colour. Print, screens and covers all ask here, so a card has one look."""

from PIL import ImageColor

# From here up, black has the greater contrast by WCAG's measure.
_PALE_FROM = 0.18


def luminance(colour: str) -> float:
    """From 0 for black to 1 for white."""
    weights = zip((0.2126, 0.7152, 0.0722), ImageColor.getrgb(colour)[:3], strict=True)
    return float(sum(weight * (channel / 255) ** 2.2 for weight, channel in weights))


def is_pale(colour: str) -> bool:
    return luminance(colour) >= _PALE_FROM
