"""A group's shelf."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from designlab.groups.shelf import shelf_of
from designlab.web import access


@login_required
@require_safe
def shelf(request: HttpRequest, group_id: int) -> HttpResponse:
    group = access.group_for(request, group_id)
    return render(request, "groups/shelf.html", {"group": group, "entries": shelf_of(group)})
