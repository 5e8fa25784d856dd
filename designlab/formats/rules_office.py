"""Word and Google Docs write structure as styles. This turns it back into plain HTML tags."""

import re

from bs4 import BeautifulSoup, Comment, Tag

_BOLD = re.compile(r"(?<![\w-])font-weight:\s*(bold|[6-9]00)")
_NOT_BOLD = re.compile(r"(?<![\w-])font-weight:\s*(normal|[1-4]00)")
_ITALIC = re.compile(r"(?<![\w-])font-style:\s*italic")
_STRUCK = re.compile(r"text-decoration[\w-]*:[^;]*line-through")
_WORD_LIST_LEVEL = re.compile(r"mso-list:\s*\w+ level(\d)")
_CLASS_RULE = re.compile(r"\.([\w-]{1,40})\s?\{([^{}]*)\}")
_NUMBERED = re.compile(r"\(?(\d{1,6}|[A-Za-z]+)[.)]|[\d.]+")
_SAME_TAGS = {"b": "strong", "i": "em", "s": "del", "strike": "del"}


def tidy_office_html(soup: BeautifulSoup) -> None:
    classes = dict(_CLASS_RULE.findall("".join(s.get_text() for s in soup.select("style"))))
    for unseen in soup.select("head, style, script, title, template, svg, video, xml"):
        unseen.extract()
    for comment in soup.find_all(string=lambda text: isinstance(text, Comment)):
        comment.extract()
    for title in soup.select("p.MsoTitle, p.title"):
        title.name = "h1"
    _make_word_lists(soup)
    for tag in soup.select("span, b, i, s, strike, strong"):
        styles = [classes.get(name, "") for name in tag.get_attribute_list("class")]
        _make_emphasis(soup, tag, ";".join([*styles, str(tag.get("style", ""))]))
    for link in soup.select("a"):
        if not str(link.get("href", "")).startswith(("http://", "https://", "mailto:")):
            link.replace_with("") if link.get_text() == "↑" else link.unwrap()
    _tidy_lists(soup)
    _join_emphasis(soup)


def _make_emphasis(soup: BeautifulSoup, tag: Tag, style: str) -> None:
    for pattern, name in ((_BOLD, "strong"), (_ITALIC, "em"), (_STRUCK, "del")):
        if pattern.search(style):
            tag.wrap(soup.new_tag(name))
    # Google Docs wraps all that is copied in a <b> that is styled not to be bold.
    if tag.name == "span" or (tag.name in ("b", "strong") and _NOT_BOLD.search(style)):
        tag.unwrap()
    else:
        tag.name = _SAME_TAGS.get(tag.name, tag.name)


def _join_emphasis(soup: BeautifulSoup) -> None:
    """Word processors cut one bold phrase into many pieces."""
    for tag in soup.select("strong, em, del"):
        previous = tag.previous_sibling
        if isinstance(previous, Tag) and previous.name == tag.name:
            previous.extend(tag.extract().contents[:])
    soup.smooth()


def _make_word_lists(soup: BeautifulSoup) -> None:
    """Word's list items are paragraphs with a level, each starting with its bullet as text."""
    open_lists: list[Tag] = []
    for paragraph in soup.select('p[style*="mso-list"]'):
        level = _WORD_LIST_LEVEL.search(str(paragraph["style"]))
        if not level:
            continue
        marker = paragraph.select_one('span[style*="mso-list"]')
        number = _NUMBERED.fullmatch(marker.extract().get_text().strip()) if marker else None
        name, depth = "ol" if number else "ul", max(int(level[1]), 1)
        if open_lists and paragraph.find_previous_sibling() is not open_lists[0]:
            open_lists = []
        del open_lists[depth:]
        if len(open_lists) == depth and open_lists[-1].name != name:
            open_lists.pop()
        if len(open_lists) < depth:
            new_list = soup.new_tag(name, attrs={"start": (number and number[1]) or "1"})
            open_lists[-1].append(new_list) if open_lists else paragraph.insert_before(new_list)
            open_lists.append(new_list)
        paragraph.name = "li"
        open_lists[-1].append(paragraph)


def _tidy_lists(soup: BeautifulSoup) -> None:
    for paragraph in soup.select("li > p:only-child"):
        paragraph.unwrap()
    # An inner list belongs inside the item before it, not beside it.
    for inner in soup.select(":is(ul, ol) > :is(ul, ol)"):
        if item := inner.find_previous_sibling("li"):
            item.append(inner)
    for numbered in soup.select("ol[start]"):
        if not re.fullmatch("[0-9]{1,6}", str(numbered["start"])):
            del numbered["start"]
