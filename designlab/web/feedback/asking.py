"""The team's page for asking: the game's QR code, blind tests, and which form each link asks."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import latest_of
from designlab.errors import Refusal
from designlab.playtests.feedback import links, questionnaires
from designlab.playtests.feedback.link_subjects import occasion_of, why_closed
from designlab.playtests.feedback.questions import FORMS, Form
from designlab.playtests.models import FeedbackLink, Playtest
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import VersionChoice, posted, refusals_on
from designlab.web.packs.forms import PackForm


class BlindTestForm(forms.Form):
    label = forms.CharField(
        label="Who is it for?",
        help_text="Only your team sees this.",
        max_length=100,
        required=False,
    )

    def __init__(self, data: Any, game: Game, versions: list[Version]) -> None:
        super().__init__(data)
        self.fields["version"] = VersionChoice(versions, initial=latest_of(versions))
        self.fields["form"] = forms.ChoiceField(
            choices=[(key, one.title) for key, one in questionnaires.forms_for(game).items()],
            initial=links.BLIND_FORM,
        )


@require_http_methods(["GET", "POST"])
def ask(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    versions = [one for one in access.versions_for(request, game) if not one.fills_parent]
    form = BlindTestForm(posted(request), game, versions)
    if form.is_valid():
        with refusals_on(form):
            return redirect(_place_of(links.open_blind_test(**form.cleaned_data)))
    link, latest = links.game_link(game), latest_of(versions)
    coming = [one for one in reversed(versions) if one.is_draft or one == latest]
    occasion = occasion_of(link)
    context = {
        "game": game,
        "link": link,
        "occasion": occasion,
        "is_blocked": bool(why_closed(link, occasion.playtest)),
        "form": form,
        "pack_form": PackForm(None, game, versions),
        "versions": versions,
        "blind_tests": links.blind_tests(game),
        "changes": [(one, questionnaires.change_questions_of(one)) for one in coming],
        "built_in": FORMS.values(),
        "questionnaires": [
            (own, access.may_change_form(request, own))
            for own in questionnaires.questionnaires_for(game)
        ],
    }
    return render(request, "feedback/ask.html", context)


@require_POST
def change_link(request: HttpRequest, slug: str, link_id: int) -> HttpResponse:
    link = link_to_manage(request, slug, link_id)
    match request.POST.get("do"):
        case "open" | "close" as action:
            links.set_link_open(link, action == "open")
        case "replace":
            links.replace_token(link)
            messages.success(request, "This is the new code. The old one no longer works.")
        case _:
            form = _form_chosen(link, request.POST.get("form", ""), request.POST.get("was"))
            links.choose_form(link, form.key)
            messages.success(request, f"Testers will be asked “{form.title}”.")
    return redirect(_place_of(link))


def link_to_manage(request: HttpRequest, slug: str, link_id: int) -> FeedbackLink:
    game = access.game_for(request, slug, Level.EDITOR)
    links = game.feedback_links.filter(outside_bin(Playtest, "playtest"))
    return get_object_or_404(links, pk=link_id, seat=None)


def _form_chosen(link: FeedbackLink, key: str, was: str | None) -> Form:
    """`was` is the form that the link asked when the page was opened."""
    offered = questionnaires.forms_for(link.game, link.form)
    if key == was:
        return questionnaires.form_named(link.form)
    if key not in offered:
        raise Refusal("That form is no longer on offer. Choose another.")
    if was is not None and link.form not in (was, key):
        theirs, mine = questionnaires.form_named(link.form).title, offered[key].title
        raise Refusal(
            f"“{theirs}” was chosen meanwhile. Reload, and choose “{mine}” again to use it."
        )
    return offered[key]


def _place_of(link: FeedbackLink) -> str:
    if link.playtest:
        return f"{link.playtest.get_absolute_url()}#ask"
    return reverse("ask_testers", args=[link.game.slug], fragment=f"link-{link.pk}")
