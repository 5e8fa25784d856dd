"""What organisers see: who has done what, and each review."""

from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_http_methods, require_safe

from designlab.groups.assignments import keep_dealt
from designlab.groups.models import GroupMember, ReviewStanding
from designlab.groups.review_grid import GridColumn, ReviewCell, ReviewerRow, grid_of
from designlab.groups.review_lists import asked_for, next_to_read, sent_in
from designlab.groups.reviews import comment_on
from designlab.web import access
from designlab.web.forms import posted
from designlab.web.reviews.downloads import reviews_as_csv
from designlab.web.reviews.forms import ReviewCommentForm

REVIEWS_PER_PAGE = 50
# With more, nearly every cell would be empty, so each row lists its own games.
MOST_COLUMNS = 30
MARKS = dict(zip(ReviewStanding, "✓◷✕◐○", strict=True))


class DrawnRow(NamedTuple):
    member: GroupMember
    tally: str
    cells: SafeString


@require_safe
def grid(request: HttpRequest, group_id: int, assignment_id: int) -> HttpResponse:
    assignment = access.assignment_for(request, group_id, assignment_id)
    columns, rows, progress = grid_of(assignment)
    wanted, only_owing = request.GET.get("q", "").strip(), "owing" in request.GET
    shown = [
        row
        for row in rows
        if (not only_owing or row.sent < len(row.cells)) and _mentions(row, wanted.casefold())
    ]
    heads = columns if len(columns) <= MOST_COLUMNS else []
    reviews_at = reverse("group_reviews", args=[group_id])
    context = {
        "group": assignment.group,
        "assignment": assignment,
        "progress": progress,
        "key": [(each, MARKS[each], count) for each, count in progress.standings],
        "games": columns,
        "heads": heads,
        "reviewer_count": len(rows),
        "rows": [
            DrawnRow(row.member, f"{row.sent} of {len(row.cells)}", _cells(row, heads, reviews_at))
            for row in shown
        ],
        "wanted": wanted,
        "only_owing": only_owing,
    }
    return render(request, "reviews/grid.html", context)


def _mentions(row: ReviewerRow, words: str) -> bool:
    names = (row.member.name, *(cell.column.title for cell in row.cells))
    return any(words in name.casefold() for name in names)


def _cells(row: ReviewerRow, heads: list[GridColumn], reviews_at: str) -> SafeString:
    """Not in the template, which would take a tenth of a second for each thousand."""
    drawn = {cell.column: _cell(cell, reviews_at) for cell in row.cells}
    if heads:
        return mark_safe("".join(f"<td>{drawn.get(head, '')}</td>" for head in heads))
    return mark_safe(f"<td>{''.join(drawn.values())}</td>")


def _cell(cell: ReviewCell, reviews_at: str) -> SafeString:
    standing = cell.standing
    inside = format_html(
        '<b aria-hidden="true">{}</b><bdi>{}</bdi><small>{}{}</small>',
        MARKS[standing],
        cell.column.title,
        standing.label,
        ", commented" if cell.has_comment else "",
    )
    look = f"slip {standing}{' commented' * cell.has_comment}"
    if standing.is_sent:
        return format_html(
            '<a class="{}" href="{}{}/">{}</a>', look, reviews_at, cell.review_id, inside
        )
    return format_html('<span class="{}">{}</span>', look, inside)


@require_http_methods(["GET", "POST"])
def read(request: HttpRequest, group_id: int, review_id: int) -> HttpResponse:
    me = access.member_for(request, group_id, organiser=True)
    review = access.sent_review_for(me, review_id)
    form = ReviewCommentForm(posted(request), initial={"comment": review.comment})
    following = next_to_read(review)
    if form.is_valid():
        comment_on(review, me, form.cleaned_data["comment"])
        messages.success(request, f"Saved the comment to {review.member}.")
        shown = following if following and "next" in request.POST else review
        return redirect("read_review", group_id, shown.pk)
    context = {
        "group": me.group,
        "review": review,
        "lines": review.lines(review.as_sent),
        "form": form,
        "following": following,
    }
    return render(request, "reviews/read.html", context)


@require_safe
def all_reviews(request: HttpRequest, group_id: int) -> HttpResponse:
    group = access.group_for(request, group_id, organiser=True)
    page = Paginator(sent_in(group), REVIEWS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "reviews/all.html", {"group": group, "page": page})


@require_safe
def export_assignment(request: HttpRequest, group_id: int, assignment_id: int) -> HttpResponse:
    assignment = access.assignment_for(request, group_id, assignment_id)
    keep_dealt([group_id])
    return reviews_as_csv(asked_for(assignment), f"{assignment.group} - {assignment}")


@require_safe
def export_all(request: HttpRequest, group_id: int) -> HttpResponse:
    group = access.group_for(request, group_id, organiser=True)
    return reviews_as_csv(sent_in(group), f"{group} - reviews")
