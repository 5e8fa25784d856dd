"""Rules copied from a forum post, such as one on BoardGameGeek."""

import re

import bbcode

_CLOSED_TAG = re.compile(r"(?i)\[/(?:[biu]|list|size|color|url|center|heading|h[1-6])\]")
_MARKDOWN_HEADING = re.compile(r"^#{1,6} \S", re.MULTILINE)
_AS_HTML = {"heading": "h2", "-": "s"} | {
    tag: tag for tag in ("h1", "h2", "h3", "h4", "h5", "h6", "table", "tr", "td", "th")
}
_ONLY_LOOKS = ("size", "font", "bgcolor", "left", "right", "floatleft", "floatright", "thing")
_BREAK = "<br>"


def looks_like_bbcode(text: str) -> bool:
    """Markdown may mention a tag, but its headings give it away."""
    return bool(_CLOSED_TAG.search(text)) and not _MARKDOWN_HEADING.search(text)


def bbcode_to_html(text: str) -> str:
    """Other words in brackets stay, since rules use them for icons."""
    parser = bbcode.Parser(newline=_BREAK, replace_links=False, replace_cosmetic=False)
    for tag, element in _AS_HTML.items():
        parser.add_simple_formatter(
            tag, f"<{element}>%(value)s</{element}>", transform_newlines=tag not in ("table", "tr")
        )
    for tag in _ONLY_LOOKS:
        parser.add_simple_formatter(tag, "%(value)s")
    parser.add_simple_formatter("img", '<img src="%(value)s">', render_embedded=False)
    # A forum shows each line by itself, and headings are guessed among paragraphs.
    return "<p>" + str(parser.format(text)).replace(_BREAK, "<p>")
