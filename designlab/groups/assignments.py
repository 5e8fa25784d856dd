"""Setting reviews to do, and keeping them dealt as people and games come and go."""

import datetime
import hashlib
from collections import defaultdict
from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from designlab import limits
from designlab.designs.models import Membership
from designlab.errors import Refusal
from designlab.groups.dealing import deal
from designlab.groups.members import lock_group, lock_open_group
from designlab.groups.models import Assignment, Group, GroupMember, PeerReview, ShelfEntry
from designlab.groups.shelf import on_shelves, shelf_of
from designlab.playtests.feedback.questionnaires import form_named
from designlab.playtests.feedback.questions import FORMS, Form
from designlab.playtests.models import Questionnaire
from designlab.playtests.models.feedback import DEFAULT_FORM

BUILT_IN_FORMS = (DEFAULT_FORM, "design-analysis")


def forms_on_offer(organiser: GroupMember, in_use: str = DEFAULT_FORM) -> dict[str, Form]:
    """By key: the two review forms, their own, and any that the group has been asked already."""
    asked = organiser.group.assignments.exclude(form__in=FORMS).values_list("form", flat=True)
    theirs = Q(account=organiser.user_id) | Q(uuid__in=list(asked))
    own = Questionnaire.objects.filter(theirs).order_by("title", "id")
    forms = (*(FORMS[key] for key in BUILT_IN_FORMS), *(each.form for each in own))
    return {form.key: form for form in (*forms, form_named(in_use))}


@transaction.atomic
def save_assignment(
    assignment: Assignment,
    *,
    title: str,
    due_at: datetime.datetime,
    form: str = DEFAULT_FORM,
    reviews_each: int | None = None,
    chosen: Collection[ShelfEntry] = (),
    hides_reviewers: bool = False,
    includes_organisers: bool = False,
) -> Assignment:
    """A new one or a change. A review that is begun keeps its questions."""
    group = assignment.group
    lock_open_group(group)
    if assignment.pk:
        assignment.refresh_from_db(fields=["withdrawn_at", "dealt_for"])
        _check_hiding(assignment, hides_reviewers)
        # They are not on offer just now, and may come back.
        chosen = {*chosen, *assignment.chosen.exclude(pk__in=shelf_of(group))}
    elif group.assignments.count() >= limits.ASSIGNMENTS:
        raise Refusal(f"A group has at most {limits.ASSIGNMENTS} assignments.")
    elif due_at < timezone.now():
        raise Refusal("That time has passed. Choose a later one.", field="due_on")
    _check_size(reviews_each, chosen)
    if any(entry.group_id != group.pk for entry in chosen):
        raise Refusal(f"Choose games from the shelf of {group}.", field="chosen")
    assignment.title, assignment.due_at, assignment.form = title, due_at, form
    assignment.reviews_each, assignment.hides_reviewers = reviews_each, hides_reviewers
    assignment.includes_organisers = includes_organisers
    assignment.save()
    assignment.chosen.set(chosen if reviews_each is None else ())
    if hides_reviewers:
        assignment.reviews.filter(begun_at__isnull=False, sent_at=None).update(is_hidden=True)
    keep_dealt([group.pk])
    return assignment


@transaction.atomic
def set_withdrawn(assignment: Assignment, is_withdrawn: bool) -> None:
    """Nobody owes a withdrawn one anything. What was written for it stays."""
    lock_open_group(assignment.group)
    assignment.withdrawn_at = timezone.now() if is_withdrawn else None
    assignment.save(update_fields=["withdrawn_at"])
    keep_dealt([assignment.group_id])


def keep_dealt(group_ids: Collection[int]) -> None:
    """Deal again wherever the people or the games have changed. Call it before reading reviews.

    A shelf also changes when a game is binned or its team changes, of which groups hear nothing.
    """
    assignments = Assignment.objects.filter(group__in=group_ids, group__archived_at=None)
    for stale in {one.group_id for one, _ in _out_of_date(list(assignments))}:
        with transaction.atomic():
            lock_group(Group(pk=stale))
            for assignment, terms in _out_of_date(list(assignments.filter(group=stale))):
                _deal(assignment, terms)


class _Terms(NamedTuple):
    """All that a deal depends on, but for the reviews that there are already."""

    # By member, the shelf entries of their own games.
    reviewers: dict[int, list[int]]
    entries: list[int]
    each: int | None
    may_move: bool

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()


def _out_of_date(assignments: Sequence[Assignment]) -> list[tuple[Assignment, _Terms]]:
    """In the same few queries, however many there are."""
    if not assignments:
        return []
    groups = {one.group_id for one in assignments}
    members = GroupMember.objects.filter(group__in=groups, left_at=None).order_by("pk")
    people = list(members.values_list("pk", "group", "user", "is_organiser", "joined_at"))
    shelved = on_shelves().filter(group__in=groups).order_by("pk")
    shelves = list(shelved.values_list("pk", "group", "is_reference", "added_at"))
    links = Assignment.chosen.through.objects.filter(assignment__group__in=groups)
    chosen = set(links.values_list("assignment", "shelfentry"))
    teams = Membership.objects.filter(
        game__shelf_entries__group__in=groups, game__shelf_entries__is_reference=False
    ).values_list("game__shelf_entries__group", "user", "game__shelf_entries")
    # Leaving and coming back after the due date makes nobody a latecomer.
    dealt = PeerReview.objects.filter(assignment__in=assignments).distinct()
    due = F("assignment__due_at")
    members_back = set(dealt.filter(member__joined_at__gt=due).values_list("assignment", "member"))
    entries_back = set(dealt.filter(entry__added_at__gt=due).values_list("assignment", "entry"))
    own = defaultdict(list)
    for group, user, entry in sorted(teams):
        own[group, user].append(entry)

    def terms_of(one: Assignment) -> _Terms:
        late_from = one.late_from
        reviewers = {
            pk: own[group, user]
            for pk, group, user, is_organiser, joined_at in people
            if group == one.group_id and (joined_at < late_from or (one.pk, pk) in members_back)
            if one.includes_organisers or not is_organiser
        }
        if one.reviews_each is None:
            entries = [pk for pk, *_ in shelves if (one.pk, pk) in chosen]
        else:
            entries = [
                pk
                for pk, group, is_reference, added_at in shelves
                if group == one.group_id and not is_reference
                if added_at < late_from or (one.pk, pk) in entries_back
            ]
        reviewers = {} if one.withdrawn_at else reviewers
        return _Terms(reviewers, entries, one.reviews_each, not one.is_past_due)

    now = ((one, terms_of(one)) for one in assignments)
    return [(one, terms) for one, terms in now if terms.fingerprint != one.dealt_for]


def _deal(assignment: Assignment, terms: _Terms) -> None:
    begun, waiting, now_own = set(), {}, []
    rows = assignment.reviews.all()
    if not terms.may_move:
        # What was missed stays on record for one who has left, in case they come back.
        rows = rows.exclude(begun_at=None, member__left_at__gte=assignment.late_from)
    for pk, member, entry, begun_at, sent_at in rows.values_list(
        "pk", "member", "entry", "begun_at", "sent_at"
    ):
        # A game that has been deleted still takes a place in its reviewer's hand.
        pairing = (member, entry or -pk)
        if not begun_at:
            waiting[pairing] = pk
        elif not sent_at and entry in terms.reviewers.get(member, ()):
            now_own.append(pk)
        elif sent_at or member in terms.reviewers:
            begun.add(pairing)
    owed = deal(
        terms.reviewers,
        terms.entries,
        terms.each,
        begun=begun,
        dealt=waiting,
        may_move=terms.may_move,
        chance=Random(),
    )
    PeerReview.objects.filter(pk__in=[waiting[one] for one in waiting.keys() - owed]).delete()
    # They have joined its team since they began. They keep their words, and are dealt another.
    PeerReview.objects.filter(pk__in=now_own).update(assignment=None)
    titles = dict(assignment.group.entries.values_list("pk", "game__title"))
    PeerReview.objects.bulk_create(
        PeerReview(
            assignment=assignment, member_id=member, entry_id=entry, game_title=titles[entry]
        )
        for member, entry in owed - waiting.keys()
    )
    Assignment.objects.filter(pk=assignment.pk).update(dealt_for=terms.fingerprint)


def _check_hiding(assignment: Assignment, hides_reviewers: bool) -> None:
    """Were the others to sign, a designer could tell a hidden reviewer by who is left."""
    if not hides_reviewers and assignment.reviews.filter(is_hidden=True).exists():
        raise Refusal(
            "Reviewers have begun on the promise of being hidden, so this stays on.",
            field="hides_reviewers",
        )


def _check_size(reviews_each: int | None, chosen: Collection[ShelfEntry]) -> None:
    most = limits.REVIEWS_EACH
    if reviews_each is None and not 1 <= len(chosen) <= most:
        raise Refusal(f"Choose from 1 to {most} games.", field="chosen")
    if reviews_each is not None and not 1 <= reviews_each <= most:
        raise Refusal(f"Deal from 1 to {most} reviews each.", field="reviews_each")
