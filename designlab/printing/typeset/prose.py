"""Rules and notes as the tree of nodes that `prose.typ` sets."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import Any

import segno
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from msgspec import Struct

from designlab.formats.card_text import IconSet, icon_runs
from designlab.printing.typeset.sides import breakable, reads_right_to_left
from designlab.printing.typeset.typesetting import Typesetter

_PICTURE_PIXELS = 1600
# Typst stops at some depth of calls, and a page has no room for more indents anyway.
_DEEPEST = 14
_NOT_PROSE = ("code", "pre", "image", "icon", "qr")
_STYLE_OF_TAG = {"b": "strong", "i": "em", "del": "s", "kbd": "strong"}


class Node(Struct, frozen=True):
    """`kind` is a key of `kinds` in `prose.typ`. `value` is a level, a number or an address."""

    kind: str
    children: Sequence["Node | str"] = ()
    value: int | str = 0

    @property
    def words(self) -> str:
        return "".join(c if isinstance(c, str) else c.words for c in self.children)

    @property
    def prose(self) -> Iterator[str]:
        """Its words, without code and the names of pictures."""
        for child in self.children if self.kind not in _NOT_PROSE else ():
            yield from [child] if isinstance(child, str) else child.prose

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            if isinstance(child, Node):
                yield from child.walk()


def table(header: Sequence[str], rows: Sequence[Sequence[Node | str]]) -> Node:
    head = Node("tr", [Node("th", [cell]) for cell in header])
    return Node("table", [head, *(Node("tr", [Node("td", [c]) for c in row]) for row in rows)])


def from_markdown(tokens: Sequence[Token]) -> Node:
    return Node("group", _children(SyntaxTreeNode(tokens), 0))


def with_icons(node: Node, icons: IconSet) -> Node:
    """Codes in its words become icons, except in code and in the names of pictures."""
    if node.kind in _NOT_PROSE:
        return node
    children: list[Node | str] = []
    for child in node.children:
        if isinstance(child, Node):
            children.append(with_icons(child, icons))
        else:
            runs = icon_runs(child, icons)
            children += (Node("icon", [r.text], r.icon) if r.icon else r.text for r in runs)
    return Node(node.kind, children, node.value)


def describe(node: Node | str, setter: Typesetter) -> Any:
    if isinstance(node, str):
        return breakable(node)
    if node.kind == "icon":
        if not (file := setter.icon(str(node.value))):
            return breakable(node.words)
        return {"kind": "icon", "children": [], "value": {"file": file, "alt": node.words}}
    if node.kind == "image":
        picture = setter.picture(str(node.value), _PICTURE_PIXELS)
        if not picture:
            return breakable(f"[Picture: {node.words or node.value}]")
        return {"kind": "image", "children": [], "value": picture | {"alt": node.words}}
    return {
        "kind": node.kind,
        "children": [describe(child, setter) for child in node.children],
        "value": _qr_picture(str(node.value)) if node.kind == "qr" else node.value,
        "rtl": reads_right_to_left(node.words),
    }


def _qr_picture(address: str) -> str:
    svg = BytesIO()
    segno.make(address, micro=False).save(svg, kind="svg", scale=4)
    return svg.getvalue().decode()


def _children(parent: SyntaxTreeNode, depth: int) -> list[Node | str]:
    # Each open HTML tag, such as <b>, with what has come since.
    open_tags: list[tuple[str, list[Node | str]]] = [("", [])]

    def close() -> None:
        tag, inside = open_tags.pop()
        open_tags[-1][1].append(Node(_STYLE_OF_TAG.get(tag, tag), inside))

    for child in parent.children:
        tag = child.content.strip("<>") if child.type == "html_inline" else None
        if tag is None:
            open_tags[-1][1].extend(_read(child, depth + len(open_tags)))
        elif tag == "br":
            open_tags[-1][1].append("\n")
        elif tag == f"/{open_tags[-1][0]}":
            close()
        elif tag.isalpha() and len(open_tags) < 4:
            open_tags.append((tag, []))
    while len(open_tags) > 1:
        close()
    return open_tags[0][1]


def _read(node: SyntaxTreeNode, depth: int) -> list[Node | str]:
    match node.type:
        case "text":
            return [node.content]
        case "softbreak":
            return [" "]
        case "hardbreak":
            return ["\n"]
        case "code_inline":
            return [Node("code", [node.content])]
        case "fence" | "code_block":
            return [Node("pre", [node.content.rstrip("\n").expandtabs(4)])]
        case "image":
            return [Node("image", [node.content], str(node.attrs["src"]))]
        case "inline" | "thead" | "tbody":
            return _children(node, depth - 1)
        case "bullet_list" | "ordered_list" | "blockquote" | "table" if depth > _DEEPEST:
            inlines = (inner for inner in node.walk() if inner.type == "inline" or inner.content)
            return [Node("paragraph", [i.content]) for i in inlines if i.block]
        case "strong" | "em" | "s" if depth > _DEEPEST:
            return [inner.content for inner in node.walk() if not inner.children]
    return [Node(node.type, _children(node, depth), _value(node))]


def _value(node: SyntaxTreeNode) -> int | str:
    match node.type:
        case "heading":
            return int(node.tag[1])
        case "ordered_list":
            return int(node.attrs.get("start", 1))
        case "link":
            address = str(node.attrs["href"])
            is_outside = address.startswith(("http://", "https://", "mailto:"))
            return address if is_outside and len(address) < 2000 else ""
    return str(node.attrs.get("style", "")).removeprefix("text-align:")
