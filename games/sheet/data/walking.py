"""Finding and rewriting the references inside any piece of a sheet."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from games.sheet.data.parts import Button
from games.sheet.data.refs import ANSWER, Ref


def refs_in(piece: Any) -> Iterator[Ref]:
    if isinstance(piece, Ref):
        yield piece
    elif isinstance(piece, Struct | tuple | list):
        for inner in astuple(piece) if isinstance(piece, Struct) else piece:
            yield from refs_in(inner)


def uses(piece: Any, key: str) -> bool:
    """Whether it refers to the item with this key."""
    named_otherwise = ("fixed", "parameter", "list", "answer", "column")
    return any(
        ref.kind not in named_otherwise and ref.of.partition(".")[0] == key
        for ref in refs_in(piece)
    )


def with_answers_renamed(button: Button, names: dict[str, str]) -> Button:
    def renamed(ref: Ref) -> Ref:
        if ref.answer not in names:
            return ref
        if ref.kind in ("answer", "column"):
            return replace(ref, of=names[ref.answer])
        return replace(ref, whose=ANSWER + names[ref.answer])

    rewritten: Button = _rewritten(button, renamed)
    return rewritten


def _rewritten(piece: Any, change: Callable[[Ref], Ref]) -> Any:
    if isinstance(piece, Ref):
        return change(piece)
    if isinstance(piece, tuple):
        return tuple(_rewritten(inner, change) for inner in piece)
    if isinstance(piece, Struct):
        fields = piece.__struct_fields__
        return replace(piece, **{f: _rewritten(getattr(piece, f), change) for f in fields})
    return piece
