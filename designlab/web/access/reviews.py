"""Reviews, and the assignments that ask for them."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from designlab.groups.models import Assignment, GroupMember, PeerReview
from designlab.groups.review_lists import sent_in
from designlab.web.access.groups import group_for


def own_review_or_none(request: HttpRequest, review_id: int) -> PeerReview | None:
    """None for one that has just been discarded, or dealt to someone else."""
    exists = PeerReview.objects.filter(pk=review_id).exists()
    return own_review_for(request, review_id) if exists else None


def own_review_for(request: HttpRequest, review_id: int) -> PeerReview:
    """It stays theirs after they leave its group."""
    own = PeerReview.objects.filter(member__user=request.user.pk or 0)
    related = ("member__group", "assignment", "entry__game", "version", "response", "commenter")
    return get_object_or_404(own.select_related(*related), pk=review_id)


def assignment_for(request: HttpRequest, group_id: int, assignment_id: int) -> Assignment:
    """Only for organisers: who was dealt which game would show who the hidden reviewers are."""
    group = group_for(request, group_id, organiser=True)
    return get_object_or_404(group.assignments, pk=assignment_id)


def sent_review_for(organiser: GroupMember, review_id: int) -> PeerReview:
    """Not even an organiser reads one that has not been sent."""
    return get_object_or_404(sent_in(organiser.group), pk=review_id)
