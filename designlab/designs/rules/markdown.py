"""Markdown as safe HTML that loads nothing from the internet."""

import re
from collections.abc import Iterator, Sequence

import nh3
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from designlab.formats.markdown_parser import markdown_parser

# Rulebooks written for other tools mix in a little HTML. Emphasis is kept and layout is dropped,
# without attributes; anything else in angle brackets, such as <Attack>, is the designer's text.
_KEPT_TAGS = {"b", "br", "del", "em", "i", "kbd", "s", "small", "strong", "sub", "sup", "u"}
_DROPPED_TAGS = {"center", "div", "font", "p", "span"}
_TAG = re.compile(
    r"""<(/?)([a-zA-Z]+)(?:\s+[\w-]+=(?:"[^"<]*"|'[^'<]*'|[^\s"'<>]+))*\s*/?>|<!--[^<]*?-->"""
)
_ON_THIS_SITE = re.compile(r"/(?![/\\])[^\s\\]*")


def _harmless_tag(state: StateInline, silent: bool) -> bool:
    found = _TAG.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    name = (found[2] or "span").lower()
    if name not in _KEPT_TAGS | _DROPPED_TAGS:
        return False
    if not silent:
        token = state.push("html_inline", "", 0)
        token.content = f"<{found[1]}{name}>" if name in _KEPT_TAGS else ""
    state.pos = found.end()
    return True


PARSER = markdown_parser()
PARSER.inline.ruler.before("html_inline", "harmless_tag", _harmless_tag)
_BLOCK_PARSER = markdown_parser().disable("inline")
_BLOCK_PARSER.options["inline_definitions"] = True

_CLEANER = nh3.Cleaner(
    tags=nh3.ALLOWED_TAGS | {"button"},
    attributes={
        "*": {"class", "id"},
        "a": {"href", "title"},
        "button": {"type", "popovertarget"},
        "img": {"src", "alt", "title"},
        "mark": {"title"},
        "ol": {"start"},
    },
    set_tag_attribute_values={"img": {"loading": "lazy"}},
    url_schemes={"http", "https", "mailto"},
)


def render_markdown(text: str, *, keep_lines: bool = False) -> str:
    tokens = PARSER.parse(text)
    for piece in (piece for token in tokens for piece in token.children or ()):
        if keep_lines and piece.type == "softbreak":
            piece.type = "hardbreak"
    return render_tokens(tokens)


def render_tokens(tokens: Sequence[Token]) -> str:
    for token in tokens:
        if token.children:
            token.children = list(_with_outside_pictures_as_links(token.children))
        if style := token.attrs.pop("style", None):
            token.attrs["class"] = str(style).replace("text-align:", "align-")
    html = _CLEANER.clean(PARSER.renderer.render(tokens, PARSER.options, {}))
    # A wide table scrolls by itself, and so must be reachable by keyboard.
    return html.replace("<table>", '<table tabindex="0">')


def block_tokens(text: str) -> list[Token]:
    """Headings, paragraphs, lists and tables, with the words inside them left unparsed."""
    return _BLOCK_PARSER.parse(text)


def inline_tokens(source: str) -> list[Token]:
    return PARSER.parseInline(source)[0].children or []


def plain_text(source: str) -> str:
    """One heading's or paragraph's words, without their formatting marks."""
    pieces = (
        " " if token.type.endswith("break") else token.content
        for token in inline_tokens(source)
        if token.type != "html_inline"
    )
    return " ".join("".join(pieces).split())


def is_on_this_site(address: str) -> bool:
    return bool(_ON_THIS_SITE.fullmatch(address))


def _with_outside_pictures_as_links(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        address = str(token.attrs.get("src", ""))
        if token.type != "image" or is_on_this_site(address):
            yield token
            continue
        words = Token("text", "", 0, content=f"[Picture: {token.content or address}]")
        if address.startswith(("http://", "https://")):
            yield Token("link_open", "a", 1, attrs={"href": address})
            yield words
            yield Token("link_close", "a", -1)
        else:
            yield words
