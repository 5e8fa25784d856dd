"""What changed on the sheet, as the sentences that it reads as."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal

from msgspec import Struct

from designlab.designs.diff.words import Run, diff_words
from games.sheet.data.parts import Item, Play, Sheet
from games.sheet.data.wording import every_sentence, title_of

# Their order changes play, or at least the screen.
_ORDERED = ("teams", "phases", "buttons", "endings")


class SheetChange(Struct, frozen=True):
    title: str
    state: Literal["added", "removed", "changed"]
    before: tuple[str, ...]
    after: tuple[str, ...]

    @property
    def edits(self) -> list[tuple[str, str]]:
        """Each sentence that differs, with its counterpart or ""."""
        matcher = SequenceMatcher(None, self.before, self.after, autojunk=False)
        return [
            pair
            for tag, a, b, c, d in matcher.get_opcodes()
            if tag != "equal"
            for pair in zip_longest(self.before[a:b], self.after[c:d], fillvalue="")
        ]

    @property
    def lines(self) -> list[tuple[Run, ...]]:
        return [diff_words(old, new) for old, new in self.edits]

    @property
    def only_edit(self) -> tuple[str, ...]:
        edits = self.edits
        return tuple(s.rstrip(".") for s in edits[0]) if len(edits) == 1 and all(edits[0]) else ()


def diff_sheets(before: Sheet | None, after: Sheet | None) -> tuple[SheetChange, ...]:
    """A button is not changed by the renaming of a counter that it uses."""
    if before == after:
        return ()
    old, new = _pieces(before), _pieces(after)
    changes = []
    for key in new | old:
        one, other = old.get(key), new.get(key)
        was, now = _sentences(one, before), _sentences(other, after)
        if isinstance(one, Item) and isinstance(other, Item) and one.name != other.name:
            was, now = (f"It is called {one.name}.", *was), (f"It is called {other.name}.", *now)
        if one != other and (was != now or not (one and other)):
            state: Literal["added", "removed", "changed"] = "changed" if other else "removed"
            changes.append(
                SheetChange(title_of((old | new)[key]), state if one else "added", was, now)
            )
    return (*changes, *(_reorderings(before, after) if before and after else ()))


def _pieces(sheet: Sheet | None) -> dict[tuple[type, str], Item | Play]:
    pieces: list[Item | Play] = [sheet.play, *sheet.items()] if sheet else []
    return {(type(piece), getattr(piece, "key", "")): piece for piece in pieces}


def _sentences(piece: Item | Play | None, sheet: Sheet | None) -> tuple[str, ...]:
    return tuple(every_sentence(piece, sheet)) if piece and sheet else ()


def _reorderings(before: Sheet, after: Sheet) -> Iterator[SheetChange]:
    for part in _ORDERED:
        old, new = ({item.key: item.name for item in getattr(s, part)} for s in (before, after))
        was, now = (", ".join(new[k] for k in side if k in old and k in new) for side in (old, new))
        if was != now:
            yield SheetChange(f"the order of the {part}", "changed", (f"{was}.",), (f"{now}.",))
