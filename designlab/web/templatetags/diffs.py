"""What the partials in templates/diffs need."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from django import template
from django.core.paginator import Paginator
from django.http import QueryDict
from django.utils.safestring import SafeString, mark_safe

from designlab.designs.diff import CardListDiff, Diff, Run, diff_words, summarise
from designlab.designs.diff.paging import Pages
from designlab.designs.diff.passages import Passage

register = template.Library()
register.filter("summarise", summarise)
register.filter("changed_to", diff_words)

_TAGS = {"added": "ins", "removed": "del"}
_HIDDEN_ON = {"before": "added", "after": "removed"}


class PassageGroup(NamedTuple):
    folded: bool
    passages: list[Passage]


class DiffPage(NamedTuple):
    diff: Diff
    # For a diff of several pages: the id of its element, and the name of its page in an address.
    id: str = ""
    number: int = 1
    count_of_pages: int = 1
    # A label and an address, which is empty for this page and for a gap between numbers.
    links: Sequence[tuple[str, str]] = ()


@register.filter
def as_diff(card_lists: Sequence[CardListDiff]) -> Diff:
    return Diff(cards=tuple(card_lists))


@register.simple_tag(takes_context=True)
def page_of_diff(context: template.Context, diff: Diff) -> DiffPage:
    pages = Pages(diff)
    if len(pages) == 1:
        return DiffPage(diff)
    request = context["request"]
    # A history shows several diffs, and each turns its own pages.
    earlier = vars(request).setdefault("_paged_diffs", [])
    name = f"changes{len(earlier) + 1}" if earlier else "changes"
    earlier.append(name)
    paginator = Paginator(range(len(pages)), 1)
    number = paginator.get_page(request.GET.get(name)).number

    def address(page: int | str) -> str:
        if isinstance(page, int) and page != number:
            query: QueryDict = request.GET.copy()
            query[name] = str(page)
            return f"?{query.urlencode()}"
        return ""

    numbers = paginator.get_elided_page_range(number, on_each_side=1, on_ends=1)
    links = [(str(page), address(page)) for page in numbers]
    links += [("Next", address(number + 1))] if number < len(pages) else []
    return DiffPage(pages[number - 1], name, number, len(pages), links)


@register.filter
def marked(runs: Iterable[Run], side: str = "") -> SafeString:
    """Words with <ins> and <del>. With a side, "before" or "after", only that version's."""
    html = []
    shown = (run for run in runs if run.change != _HIDDEN_ON.get(side))
    for change, group in groupby(shown, key=lambda run: run.change):
        words = "".join(map(_styled, group))
        html.append(f"<{_TAGS[change]}>{words}</{_TAGS[change]}>" if change in _TAGS else words)
    return mark_safe("".join(html))


@register.filter
def stretches(passages: Sequence[Passage]) -> list[PassageGroup]:
    """Edits stay in view, with what introduces them. The rest of a section folds away."""
    shown = [passage.changes_wording for passage in passages]
    leads_to_edit = False
    for index, passage in reversed(list(enumerate(passages))):
        leads_to_edit |= passage.changes_wording
        if not passage.depth and passage.kind != "row":
            # A table's header, or the sentence before a list.
            shown[index] |= leads_to_edit
            leads_to_edit = False
    groups = groupby(zip(shown, passages, strict=True), key=lambda pair: pair[0])
    found = [PassageGroup(not keep, [passage for _, passage in group]) for keep, group in groups]
    return [s._replace(folded=False) if any(shown) and _is_short(s) else s for s in found]


def _is_short(stretch: PassageGroup) -> bool:
    return len(stretch.passages) <= 3 and sum(len(p.after) for p in stretch.passages) < 120


def _styled(run: Run) -> str:
    text = escape(run.text)
    return f'<span class="{run.style}">{text}</span>' if run.style else text
