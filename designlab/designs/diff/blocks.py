"""A section's Markdown as the paragraphs, list items and table rows that a reader sees."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal

from markdown_it.token import Token
from msgspec import Struct

from designlab.designs.diff.words import Text, wording
from designlab.designs.rules.markdown import block_tokens, inline_tokens

Kind = Literal["paragraph", "heading", "quote", "code", "header", "row"]
_STYLES = {"strong": "bold", "em": "italic", "s": "struck"}
# Striking words out, raising or lowering them changes what they say, so these count as words.
_MEANINGFUL_TAGS = {
    **dict.fromkeys(("<del>", "</del>", "<s>", "</s>"), "~"),
    **{"<sup>": "^(", "</sup>": ")", "<sub>": "_(", "</sub>": ")"},
}
_SCHEME = re.compile(r"^(https?://|mailto:)")
_PLAIN_EMPHASIS = re.compile(r"(?<!\*)(\*\*?)([^\W_](?:[^*]*[^\W_])?)\1(?!\*)")
_LONG_HASH = re.compile(r"^([0-9a-f]{6})[0-9a-f]{26}")
_MARKUP = re.compile(r"[*_`~<&\[\\\n]")


class Block(Struct, frozen=True, dict=True):
    kind: Kind
    # Markdown: one piece for a paragraph, one for each cell of a table row.
    sources: tuple[str, ...]
    # In a list: how deep, and the bullet or number if this block begins an item.
    depth: int = 0
    marker: str = ""

    @property
    def source(self) -> str:
        return " | ".join(self.sources)

    @property
    def shape(self) -> tuple[object, ...]:
        """Equal for untouched blocks. An item that only got a new number is untouched."""
        return (self.kind, self.sources, self.depth, self.marker[-1:])

    @cached_property
    def cells(self) -> tuple[Text, ...]:
        if self.kind == "code":
            return (Text(self.source, (0,), ("code",)),)
        return tuple(read_text(source) for source in self.sources)

    @cached_property
    def plain(self) -> str:
        return " | ".join(cell.plain for cell in self.cells)

    @cached_property
    def wording(self) -> tuple[str, ...]:
        # In a diagram, where a mark stands is what it says.
        if self.kind == "code":
            return tuple(line.rstrip() for line in self.source.split("\n"))
        return wording(self.plain)


def read_blocks(markdown: str) -> list[Block]:
    blocks = []
    # For each open list, the next item's number, or None for bullets.
    lists: list[int | None] = []
    marker, quotes = "", 0
    tokens = iter(block_tokens(markdown))
    for token in tokens:
        match token.type:
            case "bullet_list_open":
                lists.append(None)
            case "ordered_list_open":
                lists.append(int(token.attrs.get("start", 1)))
            case "bullet_list_close" | "ordered_list_close":
                lists.pop()
            case "list_item_open":
                number = lists[-1]
                marker, lists[-1] = ("•", None) if number is None else (f"{number}.", number + 1)
            case "blockquote_open" | "blockquote_close":
                quotes += token.nesting
            case "definition":
                link = f"{token.meta['label']}: {token.meta['url']}"
                blocks.append(Block("code", (link,), len(lists)))
            case "paragraph_open" | "heading_open" | "fence" | "code_block" | "tr_open":
                kind, sources = _read_leaf(token, tokens, quoted=quotes > 0)
                blocks.append(Block(kind, sources, len(lists), marker))
                marker = ""
    return blocks


def _read_leaf(token: Token, rest: Iterator[Token], quoted: bool) -> tuple[Kind, tuple[str, ...]]:
    if token.type in ("fence", "code_block"):
        return "code", (token.content.rstrip("\n"),)
    if token.type == "tr_open":
        row = []
        while (inner := next(rest)).type != "tr_close":
            row.append(inner)
        cells = tuple(cell.content for cell in row if cell.type == "inline")
        return "header" if row[0].tag == "th" else "row", cells
    source = (next(rest).content,)
    if token.type == "heading_open":
        return "heading", source
    return "quote" if quoted else "paragraph", source


def read_text(source: str) -> Text:
    plain, starts, styles = "", [0], [""]
    for words, style in _simply_styled_words(source) or _styled_words(source):
        if not plain or plain.endswith(" "):
            words = words.lstrip()
        if words and style != styles[-1]:
            starts.append(len(plain))
            styles.append(style)
        plain += words
    return Text(plain.rstrip(), tuple(starts), tuple(styles))


def _simply_styled_words(source: str) -> list[tuple[str, str]]:
    """Most paragraphs hold no more than bold and italic words, and need not wait for the parser."""
    pieces = _PLAIN_EMPHASIS.split(source)
    if _MARKUP.search("".join(pieces[0::3] + pieces[2::3])):
        return []
    words = [(pieces[0], "")]
    for mark, inside, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        words += [(inside, "italic" if mark == "*" else "bold"), (after, "")]
    return words


def _styled_words(source: str) -> Iterator[tuple[str, str]]:
    styles: list[str] = []
    address = ""
    for token in inline_tokens(source):
        style = " ".join(styles)
        if token.type == "text":
            address = "" if token.content in (address, _SCHEME.sub("", address)) else address
            yield token.content, style
        elif token.tag in _STYLES:
            styles = [*styles, _STYLES[token.tag]] if token.nesting > 0 else styles[:-1]
            if token.tag == "s":
                yield _MEANINGFUL_TAGS["<s>"], "struck"
        elif token.type == "html_inline" and token.content in _MEANINGFUL_TAGS:
            yield _MEANINGFUL_TAGS[token.content], style
        elif token.type == "code_inline":
            yield token.content, f"{style} code".strip()
        elif token.type.endswith("break") or token.content == "<br>":
            yield " ", style
        # Another picture, or a link to another place, is a real change and must be seen.
        elif token.type == "image":
            name = _LONG_HASH.sub(r"\1", str(token.attrs["src"]))
            yield f"[Picture: {token.content or 'untitled'}, {name}]", style
        elif token.type == "link_open":
            address = "" if token.info == "auto" else str(token.attrs["href"])
        elif token.type == "link_close" and address:
            yield f" ({address})", style
