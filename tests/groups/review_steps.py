import datetime

from django.utils import timezone

from designlab.groups.assignments import keep_dealt, save_assignment
from designlab.groups.models import Assignment
from designlab.groups.reviews import begin_review, send_review
from designlab.groups.written_reviews import WrittenAnswer, WrittenReview

SETTINGS = ("title", "due_at", "form", "reviews_each", "hides_reviewers", "includes_organisers")


def in_days(days):
    return (timezone.now() + datetime.timedelta(days)).replace(second=0, microsecond=0)


def assign(group, each=None, **settings):
    settings = {"title": "Round one", "due_at": in_days(7), "reviews_each": each} | settings
    return save_assignment(Assignment(group=group), **settings)


def change(assignment, **changes):
    kept = {name: getattr(assignment, name) for name in SETTINGS}
    return save_assignment(assignment, **kept | {"chosen": [*assignment.chosen.all()]} | changes)


def hands(assignment):
    """By reviewer's name, the titles of their games."""
    keep_dealt([assignment.group_id])
    dealt = {}
    for review in assignment.reviews.all():
        dealt.setdefault(review.member.name, set()).add(review.title)
    return dealt


def writing(review, said="Tense to the end", fun=4, **more):
    answers = {"fun": WrittenAnswer(said, fun)} | {k: WrittenAnswer(v) for k, v in more.items()}
    before = review.as_written
    return WrittenReview(before.version_id, before.version_label, None, answers)


def send(review, *words, **more):
    review = begin_review(review)
    send_review(review, writing(review, *words, **more))
    return review
