"""Telling a part that a version does not have from one that nobody has entered."""

from msgspec.structs import replace

from designlab.designs.content import Content
from designlab.designs.diff import Diff, Gap, diff_content
from designlab.designs.models import Version

# Each part in words, with the fields of the content that hold it.
_PARTS = {
    "rules": ("rules",),
    "cards": ("card_lists",),
    "parameters": ("parameters",),
    "referee": ("referee", "sheet"),
}


def diff_versions(a: Version, b: Version) -> Diff:
    """A part that was never entered on one side is not compared, and is listed in `gaps`."""
    if a == b:
        return Diff()
    return _diff_around(a, b, _gap(a, b, is_before=True), _gap(b, a, is_before=False))


def changes_on_offer(draft: Version, source: Version) -> Diff:
    """A draft can take what it never had, but does not lose what the source never had entered."""
    return _diff_around(draft, source, _gap(source, draft, is_before=False))


def _diff_around(a: Version, b: Version, *gaps: Gap | None) -> Diff:
    unknown = {part for gap in gaps if gap for part in gap.parts}
    before, after = a.content, b.content
    if "rules" in unknown:
        before, after = (replace(side, rules="") for side in (before, after))
    if "cards" in unknown:
        before, after = (replace(side, card_lists=(), art=()) for side in (before, after))
    diff = diff_content(before, after)
    # Only now, because the rules are shown with each side's values in them.
    if "parameters" in unknown:
        diff = replace(diff, parameters=())
    if "referee" in unknown:
        diff = replace(diff, referee=None, sheet=())
    return replace(diff, gaps=tuple(filter(None, gaps)))


def was_never_entered(version: Version, part: str) -> bool:
    """A draft begins as a copy of its parent, so what the parent has and it lacks was removed."""
    if has_part(version, part):
        return False
    if version.is_past or version.fills_parent:
        return True
    if not version.is_draft and (part == "rules" or version.content == Content()):
        return True
    # Most games begin with none of these, whereas rules and cards often exist only on paper.
    if part in ("parameters", "referee"):
        return False
    while version.parent and not version.is_past and (version.is_draft or version.date):
        version = version.parent
        if has_part(version, part):
            return False
    return True


def has_part(version: Version, part: str) -> bool:
    return any(getattr(version.content, field) for field in _PARTS[part])


def _gap(version: Version, other: Version, *, is_before: bool) -> Gap | None:
    parts = tuple(p for p in _PARTS if has_part(other, p) and was_never_entered(version, p))
    is_whole = version.content == Content() and (bool(parts) or not version.is_draft)
    return Gap(str(version), parts, is_whole, is_before) if parts or is_whole else None
