"""Listing, setting and changing assignments."""

from collections import defaultdict

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.groups.assignments import forms_on_offer, save_assignment, set_withdrawn
from designlab.groups.models import Assignment, GroupMember
from designlab.groups.review_lists import progress_in, sent_in
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.reviews.forms import AssignmentForm


@require_safe
def listing(request: HttpRequest, group_id: int) -> HttpResponse:
    me = access.member_for(request, group_id)
    progress = progress_in(me.group)
    mine = defaultdict(list)
    for review in me.reviews.select_related("assignment", "entry__game").order_by("pk"):
        mine[review.assignment_id].append(review)
    shown = [
        (each, mine[each.assignment.pk])
        for each in progress
        if me.is_organiser or not each.assignment.withdrawn_at
    ]
    has_reviews = me.is_organiser and sent_in(me.group).exists()
    context = {"group": me.group, "assignments": shown, "has_reviews": has_reviews}
    return render(request, "reviews/assignments.html", context)


@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, group_id: int) -> HttpResponse:
    me = access.member_for(request, group_id, organiser=True)
    assignment = Assignment(group=me.group)
    if (wanted := request.GET.get("form", "")) in forms_on_offer(me):
        assignment.form = wanted
    return _edit(request, me, assignment)


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, group_id: int, assignment_id: int) -> HttpResponse:
    me = access.member_for(request, group_id, organiser=True)
    return _edit(request, me, access.assignment_for(request, group_id, assignment_id))


@require_POST
def withdraw(request: HttpRequest, group_id: int, assignment_id: int) -> HttpResponse:
    assignment = access.assignment_for(request, group_id, assignment_id)
    set_withdrawn(assignment, "undo" not in request.POST)
    return redirect(assignment)


def _edit(request: HttpRequest, me: GroupMember, assignment: Assignment) -> HttpResponse:
    is_new = not assignment.pk
    form = AssignmentForm(posted(request), assignment, me)
    if form.is_valid():
        with refusals_on(form):
            save_assignment(assignment, **form.settings())
            messages.success(request, "Set. Members see it on Home." if is_new else "Saved.")
            return redirect(assignment)
    own = me.user.questionnaires.order_by("title", "id")
    context = {"group": assignment.group, "assignment": assignment, "form": form, "own_forms": own}
    return render(request, "reviews/assignment_form.html", context)
