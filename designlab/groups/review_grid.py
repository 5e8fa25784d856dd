"""An assignment's reviewers by its games. It reads no answers, and makes no model of a review."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from designlab.groups.assignments import keep_dealt
from designlab.groups.models import Assignment, GroupMember, ReviewStanding
from designlab.groups.review_lists import AssignmentProgress, asked_for
from designlab.groups.shelf import shelf_of


@dataclass(eq=False)
class GridColumn:
    title: str
    is_on_shelf: bool = True
    dealt: int = 0
    sent: int = 0


class ReviewCell(NamedTuple):
    review_id: int
    column: GridColumn
    standing: ReviewStanding
    has_comment: bool


@dataclass
class ReviewerRow:
    member: GroupMember
    cells: list[ReviewCell] = field(default_factory=list)

    @property
    def sent(self) -> int:
        return sum(cell.standing.is_sent for cell in self.cells)


class ReviewGrid(NamedTuple):
    columns: list[GridColumn]
    rows: list[ReviewerRow]
    progress: AssignmentProgress


def grid_of(assignment: Assignment) -> ReviewGrid:
    """Both by name. Games and people that have gone stay for as long as they have a review."""
    group = assignment.group
    keep_dealt([group.pk])
    shelf = shelf_of(group)
    wanted = shelf.filter(is_reference=False)
    if assignment.reviews_each is None:
        wanted = shelf.filter(assignments=assignment)
    titles = dict(shelf.values_list("pk", "game__title"))
    columns: dict[int | str, GridColumn] = {
        pk: GridColumn(title) for pk, title in wanted.values_list("pk", "game__title")
    }
    cells: dict[int, list[ReviewCell]] = defaultdict(list)
    fields = ("pk", "member", "entry", "game_title", "begun_at", "sent_at", "comment")
    for pk, member, entry, title, begun_at, sent_at, comment in asked_for(assignment).values_list(
        *fields
    ):
        if not (column := columns.get(key := entry or title)):
            column = columns[key] = GridColumn(titles.get(entry, title), entry in titles)
        column.dealt += 1
        column.sent += bool(sent_at)
        standing = assignment.standing_of(bool(begun_at), sent_at)
        cells[member].append(ReviewCell(pk, column, standing, bool(comment)))
    ordered = sorted(columns.values(), key=lambda column: column.title.casefold())
    places = {column: place for place, column in enumerate(ordered)}
    rows = [
        ReviewerRow(member, sorted(cells[member.pk], key=lambda cell: places[cell.column]))
        for member in sorted(group.everyone.all(), key=lambda member: member.name.casefold())
        if cells[member.pk] or _takes_part(member, assignment)
    ]
    counts = Counter(cell.standing for row in rows for cell in row.cells)
    return ReviewGrid(ordered, rows, AssignmentProgress(assignment, counts))


def _takes_part(member: GroupMember, assignment: Assignment) -> bool:
    return not member.left_at and (assignment.includes_organisers or not member.is_organiser)
