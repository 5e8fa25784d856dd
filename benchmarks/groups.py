"""A class of 200 with a game each, and an assignment with 1,000 reviews sent."""

import time
from collections.abc import Iterator

from django.db import transaction
from django.urls import reverse

from benchmarks.figures import Figure
from benchmarks.pages import warm_median
from benchmarks.site import Visitor, designer, running
from designlab.accounts.models import User
from designlab.designs.games import create_game
from designlab.groups.members import add_member
from designlab.groups.models import Assignment, GroupMember, PeerReview
from designlab.groups.shelf import shelve
from tests.browser.server import Server
from tests.groups.factories import make_group
from tests.groups.review_steps import assign, send

MEMBERS = 200
REVIEWS_EACH = 5
PAGE_MS = 300
ANSWER = "The middle dragged while we waited for the market, but the ending was tense. " * 3
WORDS = dict.fromkeys(("interaction", "frustration", "favorite", "magic_wand"), ANSWER)


@transaction.atomic
def large_class() -> GroupMember:
    """Gives its organiser."""
    organiser: GroupMember = make_group(designer("lecturer"))
    for number in range(MEMBERS):
        user = User.objects.create(username=f"student-{number}")
        member = add_member(organiser.group, user, f"Student {number + 1}")
        shelve(member, create_game(user, f"Prototype {number + 1}"))
    return organiser


@transaction.atomic
def send_all(assignment: Assignment) -> None:
    """One goes the whole way. The rest copy its words, since a grid reads no designer's copy."""
    first = send(assignment.reviews.first(), ANSWER, **WORDS)
    copied = ("begun_at", "form", "questions", "sent", "sent_at")
    assignment.reviews.update(**{name: getattr(first, name) for name in copied})


def measure(server: Server) -> Iterator[Figure]:
    organiser = large_class()
    group = organiser.group
    start = time.perf_counter()
    dealt = assign(group, REVIEWS_EACH)
    yield Figure("Dealing 1,000 reviews", 1000 * (time.perf_counter() - start), "ms")
    chosen = assign(
        group, chosen=list(group.entries.all()[:REVIEWS_EACH]), includes_organisers=True
    )
    for assignment in (dealt, chosen):
        send_all(assignment)
        assert (
            PeerReview.objects.filter(assignment=assignment).exclude(sent_at=None).count() == 1000
        )
    assign(group, REVIEWS_EACH)
    pages = {
        "Grid of 200 games, 5 dealt to each": dealt.get_absolute_url(),
        "Grid of 5 games that all review": chosen.get_absolute_url(),
        "Assignments": reverse("assignments", args=[group.pk]),
        "One review": reverse("read_review", args=[group.pk, dealt.reviews.latest("pk").pk]),
    }
    with running(server):
        teacher, student = Visitor(server, organiser.user), Visitor(server, designer("student-0"))
        for name, address in pages.items():
            yield Figure(name, warm_median(teacher, address), "ms", under=PAGE_MS)
        yield Figure("A member's Home", warm_median(student, reverse("home")), "ms", under=PAGE_MS)
        export = reverse("export_assignment", args=[group.pk, dealt.pk])
        yield Figure("CSV of 1,000 reviews", warm_median(teacher, export), "ms")
