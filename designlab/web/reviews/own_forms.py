"""An organiser's own form, written without needing a game."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from designlab import limits
from designlab.groups.assignments import forms_on_offer
from designlab.groups.models import Group
from designlab.playtests.feedback.questionnaires import save_questionnaire
from designlab.playtests.feedback.questions import Form
from designlab.playtests.models import Questionnaire
from designlab.web import access
from designlab.web.feedback.builder_forms import QuestionsForm
from designlab.web.forms import posted, refusals_on


@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, group_id: int) -> HttpResponse:
    me = access.member_for(request, group_id, organiser=True)
    copied = forms_on_offer(me).get(request.GET.get("copy", ""))
    start = copied._replace(title=f"{copied.title[:90]} (mine)") if copied else Form("", "", ())
    return _build(request, me.group, Questionnaire(account=me.user), start)


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, group_id: int, form_id: int) -> HttpResponse:
    group = access.group_for(request, group_id, organiser=True)
    own = access.questionnaire_for(request, form_id)
    return _build(request, group, own, own.form)


def _build(request: HttpRequest, group: Group, own: Questionnaire, start: Form) -> HttpResponse:
    form = QuestionsForm(
        posted(request), start.questions, most=limits.FORM_QUESTIONS, title=start.title
    )
    # The assignment that was being edited, if any.
    edited = request.GET.get("assignment", "")
    is_known = edited in map(str, group.assignments.values_list("pk", flat=True))
    back = (
        reverse("edit_assignment", args=[group.pk, edited])
        if is_known
        else reverse("new_assignment", args=[group.pk], query={"form": str(own.uuid)})
    )
    if form.is_valid():
        with refusals_on(form):
            save_questionnaire(own, form.cleaned_data["title"], form.questions())
            messages.success(request, f"Saved “{own}”.")
            return redirect(back)
    context = {"group": group, "own": own, "form": form, "back": back}
    return render(request, "reviews/builder.html", context)
