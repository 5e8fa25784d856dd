"""Fields check what is typed or tapped: in an offer, a parameter, a card's cell or a real roll.

`read` takes a bot's value, a form's text or stored JSON, and gives the value that a referee sees.
"""

import re
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from games.engine.contract.cards import Face, Piece, face_on_screen
from games.engine.contract.errors import Refused
from games.engine.contract.words import listed, who

_DECIMAL = re.compile(r"[+-]?(\d{1,18}([.,]\d{0,18})?|[.,]\d{1,18})")


class Choice(Struct, frozen=True):
    """One option of a `Pick`, ready to draw. A form sends back its `token`."""

    token: str
    label: str
    face: Face | None = None
    seat: int | None = None
    chosen: bool = False
    # It is drawn as a card's back, a die, or a chip that is never folded into a drop-down list.
    look: Literal["", "back", "die", "word"] = ""
    # Where it lies or whose it is, if its label does not tell it from the others.
    caption: str = ""
    # Values that lie on its card.
    badges: tuple[str, ...] = ()
    # The `Space` keys at which it can be tapped.
    spaces: tuple[str, ...] = ()


class Pick(Struct, frozen=True, tag="pick"):
    """Reads as one option (None if `least` is 0 and nothing is picked), or a list if `most` > 1."""

    # Pieces, words, the numbers of seats or places (see `of`), or a mapping of words to labels or
    # to whole `Choice`s.
    options: Collection[Any]
    least: int = 1
    most: int = 1
    label: str = ""
    of: Literal["", "seat", "place"] = ""
    # Where the options lie, if they are places.
    slot: str = ""
    default: Any = None
    # The words on a button that picks nothing. With it, an optional choice takes one tap.
    skip: str = ""

    def read(self, raw: Any) -> Any:
        if self.most == 1 and type(raw) is Piece and raw in self.options:
            return raw
        given = raw if isinstance(raw, list | tuple) else [raw]
        picked = [self._option(each) for each in given if each is not None and each != ""]
        if len(set(picked)) < len(picked):
            raise Refused("Pick each one only once.")
        if not self.least <= len(picked) <= self.most:
            count = self.least if self.least == self.most else f"{self.least} to {self.most}"
            raise Refused("Pick one." if count == 1 else f"Pick {count}.")
        if self.most == 1:
            return picked[0] if picked else None
        return picked

    def choices(self) -> list[Choice]:
        defaults = self.default if isinstance(self.default, list | tuple) else [self.default]
        return [self._choice(option, option in defaults) for option in self.options]

    def _choice(self, option: Any, chosen: bool) -> Choice:
        token = str(stored(option))
        if isinstance(self.options, Mapping) and isinstance(self.options[option], Choice):
            drawn: Choice = self.options[option]
            return replace(drawn, token=token, chosen=chosen)
        return Choice(
            token=token,
            label=self._label(option),
            face=face_on_screen(option) if isinstance(option, Piece) else None,
            seat=option if self.of == "seat" else None,
            chosen=chosen,
        )

    def _label(self, option: Any) -> str:
        if isinstance(self.options, Mapping):
            return str(self.options[option])
        if isinstance(option, Piece):
            return option.name
        return who(option) if self.of == "seat" else str(option)

    def _option(self, raw: Any) -> Any:
        if type(raw) in (str, int) and raw in self.options:
            return raw
        token = str(raw.id if isinstance(raw, Piece) else raw).strip().casefold()
        for option in self.options:
            if str(stored(option)).casefold() == token:
                return option
        labels = self.options.values() if isinstance(self.options, Mapping) else ()
        if self.options and all(isinstance(each, str) for each in (*self.options, *labels)):
            raise Refused(f"Choose {listed(self.options, 'or')}.")
        raise Refused("That is not one of the choices now.")


class Number(Struct, frozen=True, tag="number"):
    """A whole number. With `places`, it and its limits are scaled: "1.5" at 2 places is 150."""

    low: int = -1_000_000_000
    high: int = 1_000_000_000
    places: int = 0
    optional: bool = False
    label: str = ""
    default: int | None = None
    # A word that reads as None, such as "unlimited".
    blank: str = ""

    def read(self, raw: Any) -> int | None:
        raw = _single(raw)
        if not self.blank:
            return self._number(raw)
        if isinstance(raw, str) and raw.strip().casefold() == self.blank:
            return None
        try:
            return self._number(raw)
        except Refused as refusal:
            raise Refused(f"{str(refusal).removesuffix('.')}, or “{self.blank}”.") from None

    def _number(self, raw: Any) -> int | None:
        if raw is None or (isinstance(raw, str) and not raw.strip()):
            if self.optional:
                return None
            raise Refused("Enter a number.")
        value = raw if type(raw) is int else self._parse(str(raw))
        if not self.low <= value <= self.high:
            raise Refused(f"Enter a number from {self.text(self.low)} to {self.text(self.high)}.")
        return value

    def text(self, value: int) -> str:
        return f"{Decimal(value).scaleb(-self.places):f}"

    def _parse(self, text: str) -> int:
        text = text.strip().replace("−", "-")
        # "1,000" is a thousand to some and one to others, so it is neither.
        if not _DECIMAL.fullmatch(text) or re.search(r",\d{3}$", text):
            raise Refused("Enter a number, in plain digits.")
        value = Decimal(text.replace(",", ".")).scaleb(self.places)
        if value != int(value):
            wanted = f"at most {self.places} decimal places" if self.places else "a whole number"
            raise Refused(f"Enter {wanted}.")
        return int(value)


class Point(Struct, frozen=True, tag="point"):
    """A spot on a plane, as `[x, y]` in whole units. A form sends "x,y"."""

    left: int
    top: int
    right: int
    bottom: int
    label: str = ""

    def read(self, raw: Any) -> list[int]:
        raw = _single(raw)
        try:
            x, y = (int(str(part)) for part in (raw.split(",") if isinstance(raw, str) else raw))
        except (TypeError, ValueError):
            raise Refused("Pick a spot.") from None
        if not (self.left <= x <= self.right and self.top <= y <= self.bottom):
            raise Refused("That spot is off the board.")
        return [x, y]


class Text(Struct, frozen=True, tag="text"):
    limit: int = 200
    optional: bool = False
    label: str = ""

    def read(self, raw: Any) -> str:
        raw = _single(raw)
        if raw is not None and not isinstance(raw, str):
            raise Refused("Enter some text.")
        text = (raw or "").replace("\0", "").strip()
        if not text and not self.optional:
            raise Refused("Enter some text.")
        if len(text) > self.limit:
            raise Refused(f"Use at most {self.limit:,} characters.")
        return text


Field = Pick | Number | Point | Text


def _single(raw: Any) -> Any:
    """A form sends every field as a list."""
    if isinstance(raw, list) and len(raw) < 2:
        return raw[0] if raw else None
    return raw


def stored(value: Any) -> Any:
    """A value as the log keeps it: plain JSON without floats, a piece as its id."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Piece):
        return value.id
    if isinstance(value, list | tuple):
        return [stored(each) for each in value]
    if isinstance(value, dict) and all(isinstance(key, str) for key in value):
        return {key: stored(each) for key, each in value.items()}
    raise TypeError(f"{value!r} cannot be stored: use whole numbers, text, lists and text keys.")
