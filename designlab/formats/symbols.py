"""The built-in game symbols: what designers call each, which drawing it is, and its colour."""

import re
from base64 import b64encode
from functools import cache

from material_design_icons_pack import get_icon

CREDIT = "Symbols: Material Design Icons by Pictogrammers, Apache License 2.0."

_RED, _ORANGE, _GOLD, _GREEN = "#cf2f2f", "#e2600f", "#c98f00", "#2f8a45"
_TEAL, _BLUE, _PURPLE, _PINK = "#14899c", "#2a6fd6", "#8146c4", "#d6497f"
_BROWN, _GREY, _STEEL, _BLACK = "#96602f", "#77777c", "#4f6178", "#2b2b30"

# Its name and then its other names; the drawing's name in the package; its colour.
_ROWS = (
    ("coin money cash", "circle-multiple", _GOLD),
    ("gold ingot", "gold", _GOLD),
    ("silver", "gold", "#8f98a3"),
    ("iron metal steel", "anvil", _STEEL),
    ("gem jewel", "diamond-stone", _TEAL),
    ("treasure chest loot", "treasure-chest", _BROWN),
    ("bag sack", "sack", _BROWN),
    ("wood lumber timber", "pine-tree", _BROWN),
    ("tree forest", "forest", _GREEN),
    ("stone rock", "cube", _GREY),
    ("ore mine pickaxe", "pickaxe", _STEEL),
    ("brick clay wall", "wall", "#b5502e"),
    ("wheat grain", "barley", _GOLD),
    ("corn", "corn", _GOLD),
    ("sheep wool", "sheep", _GREY),
    ("cow cattle", "cow", _BROWN),
    ("pig", "pig-variant", _PINK),
    ("horse", "horse-variant", _BROWN),
    ("fish", "fish", _BLUE),
    ("bird", "bird", _TEAL),
    ("egg", "egg", "#c2a06a"),
    ("paw animal beast", "paw", _BROWN),
    ("food meat", "food-drumstick", _BROWN),
    ("apple fruit", "food-apple", _RED),
    ("bread", "baguette", _GOLD),
    ("oil barrel", "barrel", _BLACK),
    ("fire flame", "fire", _ORANGE),
    ("water drop", "water", _BLUE),
    ("earth mountain", "image-filter-hdr", _BROWN),
    ("air wind", "weather-windy", _TEAL),
    ("ice snow frost", "snowflake", _TEAL),
    ("lightning bolt energy", "lightning-bolt", _GOLD),
    ("leaf nature plant", "leaf", _GREEN),
    ("flower", "flower", _PINK),
    ("sun light day", "white-balance-sunny", _GOLD),
    ("moon dark night", "moon-waning-crescent", _PURPLE),
    ("mana magic", "creation", _PURPLE),
    ("wand spell", "magic-staff", _PURPLE),
    ("potion", "bottle-tonic", _PURPLE),
    ("poison", "bottle-tonic-skull", _GREEN),
    ("flask science", "flask", _TEAL),
    ("sword attack atk strength", "sword", _STEEL),
    ("battle combat fight", "sword-cross", _STEEL),
    ("shield defence defense def armour armor block", "shield", _BLUE),
    ("bow ranged", "bow-arrow", _BROWN),
    ("axe", "axe", _STEEL),
    ("hammer build", "hammer", _STEEL),
    ("bomb", "bomb", _BLACK),
    ("damage dmg hit", "octagram", _RED),
    ("target range", "target", _RED),
    ("heart health hp life", "heart", _RED),
    ("blood wound", "water", _RED),
    ("skull death", "skull", _BLACK),
    ("star", "star", _GOLD),
    ("vp victory victorypoint point", "star-circle", _PURPLE),
    ("trophy", "trophy", _GOLD),
    ("crown", "crown", _GOLD),
    ("flag", "flag-variant", _RED),
    ("dice die d6 roll", "dice-5", _BLACK),
    *((f"die{n} dice{n}", f"dice-{n}", _BLACK) for n in range(1, 7)),
    *((f"d{n}", f"dice-d{n}", _BLACK) for n in (4, 8, 10, 12, 20)),
    ("card draw", "cards", _STEEL),
    ("deck", "layers-triple", _STEEL),
    ("hand", "hand-back-right", _BROWN),
    ("discard trash", "delete", _GREY),
    ("spade", "cards-spade", _BLACK),
    ("club", "cards-club", _BLACK),
    ("diamond", "cards-diamond", _RED),
    ("pawn", "chess-pawn", _STEEL),
    ("worker meeple", "human-handsdown", _BROWN),
    ("player person", "account", _STEEL),
    ("people population", "account-group", _STEEL),
    ("cube", "cube", _BLUE),
    ("token chip", "poker-chip", _RED),
    ("tile hex", "hexagon", _GREEN),
    ("tap exhaust rotate", "rotate-right", _BLACK),
    ("untap", "rotate-left", _BLACK),
    ("reroll refresh", "autorenew", _BLACK),
    ("trade swap", "swap-horizontal-bold", _BLACK),
    ("arrow", "arrow-right-bold", _BLACK),
    ("boot move movement speed", "shoe-print", _BROWN),
    ("hourglass time", "timer-sand", _BROWN),
    ("clock", "clock", _STEEL),
    ("eye", "eye", _TEAL),
    ("key", "key-variant", _GOLD),
    ("lock", "lock", _STEEL),
    ("book knowledge", "book-open-variant", _BROWN),
    ("scroll", "script-text", _BROWN),
    ("gear cog", "cog", _GREY),
    ("house home", "home", _BROWN),
    ("castle", "castle", _GREY),
    ("city", "city", _STEEL),
    ("factory", "factory", _STEEL),
    ("ship boat", "sail-boat", _BLUE),
    ("anchor", "anchor", _STEEL),
    ("rocket", "rocket-launch", _RED),
    ("clover luck", "clover", _GREEN),
)
_DRAWINGS = {names.split()[0]: (drawing, colour) for names, drawing, colour in _ROWS}
_BY_NAME = {name: names.split()[0] for names, _, _ in _ROWS for name in names.split()}
# Each symbol's other names.
SYMBOLS = {names.split()[0]: names.split()[1:] for names, _, _ in _ROWS}

_FOLDER = "/symbols/"
_SOURCE = re.compile(rf'(<img class="symbol" src="){_FOLDER}(\w+)\.svg')


def symbol_named(name: str) -> str:
    """Given in lower case, without punctuation. Empty if there is none."""
    return _BY_NAME.get(name) or _BY_NAME.get(name.removesuffix("s"), "")


@cache
def symbol_svg(symbol: str) -> str:
    """With a white edge, so that it shows on any colour."""
    drawing, colour = _DRAWINGS[symbol]
    icon = get_icon(drawing)
    assert icon, drawing
    [outline] = re.findall(r' d="([^"]+)"', icon.svg)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">'
        f'<path d="{outline}" fill="{colour}" stroke="#fff" stroke-width="2" '
        'stroke-linejoin="round" paint-order="stroke"/></svg>'
    )


def symbol_address(symbol: str) -> str:
    return f"{_FOLDER}{symbol}.svg"


def with_symbols_inline(html: str) -> str:
    """For a page that must work with no site behind it."""

    def inline(found: re.Match[str]) -> str:
        data = b64encode(symbol_svg(found[2]).encode()).decode()
        return f"{found[1]}data:image/svg+xml;base64,{data}"

    return _SOURCE.sub(inline, html)
