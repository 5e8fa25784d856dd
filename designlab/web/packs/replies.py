"""Importing what testers send back, from whichever import page the designer has opened."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.views.decorators.http import require_http_methods

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.replies import is_reply, read_replies
from designlab.formats.text import check_upload_size, pasted_as_file
from designlab.playtests.feedback.questions import question_for
from designlab.playtests.importing.uploads import discard_upload, keep_upload
from designlab.playtests.replies.importing import (
    Fate,
    ReplyChoices,
    Taken,
    import_replies,
    try_replies,
)
from designlab.stats.wording import counted
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.imports.previews import EXPIRED
from designlab.web.packs.forms import RepliesForm

UploadPage = Callable[[HttpRequest, str], HttpResponse]


class ReplyChoicesForm(forms.Form):
    previewed = forms.CharField(required=False)
    reply_wins = forms.BooleanField(required=False)

    def choices(self) -> ReplyChoices:
        apart = [name.removeprefix("apart-") for name in self.data if name.startswith("apart-")]
        return ReplyChoices("reply_wins" in self.data, apart)


def or_replies(page: UploadPage) -> UploadPage:
    """For another import's first page, so that nobody has to know which import a reply is for."""

    @wraps(page)
    def either(request: HttpRequest, slug: str) -> HttpResponse:
        given = [pasted_as_file(request.POST.get("pasted", ""))]
        for file in request.FILES.getlist("file"):
            given.append(file.read(limits.UPLOAD_BYTES))
            file.seek(0)
        return upload(request, slug) if any(map(is_reply, given)) else page(request, slug)

    return either


@require_http_methods(["GET", "POST"])
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    form = RepliesForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            for name, data in form.cleaned_data["file"]:
                if not is_reply(data):
                    raise Refusal(f"{name} is not a tester's reply.", field="file")
            data, name = form.joined()
            check_upload_size(data)
            try_replies(game, read_replies(data), ReplyChoices())
            return redirect("preview_replies", slug, keep_upload(game, data, name).pk)
    return render(request, "packs/import.html", {"game": game, "form": form})


@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, slug: str, upload_id: UUID) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.EDITOR)
    if not (kept := game.uploads.filter(pk=upload_id).first()):
        messages.info(request, EXPIRED)
        return redirect("feedback", slug)
    form, replies = ReplyChoicesForm(request.POST), read_replies(bytes(kept.data))
    choices = form.choices()
    if "save" in request.POST and form.is_valid():
        with refusals_on(form):
            taken = import_replies(game, replies, choices, form.cleaned_data["previewed"])
            discard_upload(kept)
            _announce(request, slug, taken)
            return redirect("feedback" if taken.responses else "playtests", slug)
    taken = try_replies(game, replies, choices)
    context = {"game": game, "upload": kept, "form": form, "choices": choices, "taken": taken}
    return render(request, "packs/preview.html", context | _shown(taken))


def _shown(taken: Taken) -> dict[str, Any]:
    """Each response under its play. An erased tester's is only counted."""
    by_play: dict[str, list[Any]] = {"": [], **{play.id: [] for play in taken.plays}}
    for one in taken.responses:
        if one.fate is not Fate.ERASED:
            asked = [(a.question or question_for(key), a) for key, a in one.answers.items()]
            by_play[one.about].append((one, asked))
    plays = sorted(taken.plays, key=lambda play: play.fate is Fate.KNOWN)
    return {
        "plays": [(play, by_play[play.id]) for play in plays],
        "others": by_play[""],
        "news": _news(taken),
        "counts": {fate.value: taken.counted(fate) for fate in Fate},
    }


def _news(taken: Taken) -> str:
    counts = {
        "play": sum(one.fate is Fate.NEW for one in taken.plays),
        "response": sum(one.fate is Fate.NEW for one in taken.responses),
    }
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)


def _announce(request: HttpRequest, slug: str, taken: Taken) -> None:
    news, changed, twins = _news(taken), taken.counted(Fate.CHANGED), taken.counted(Fate.TWIN)
    said = [
        f"Imported {news}." * bool(news),
        f"Took {counted(changed, 'correction')}." * bool(changed),
        f"Counted {counted(twins, 'play')} once that two testers logged." * bool(twins),
    ]
    if text := " ".join(filter(None, said)):
        address = reverse("imports", args=[slug])
        messages.success(request, format_html('{} <a href="{}">Undo…</a>', text, address))
    else:
        messages.info(request, "Nothing was changed.")
    for fault in taken.faults:
        messages.warning(request, f"Not imported: {fault}")
