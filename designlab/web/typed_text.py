"""What somebody wrote in a form, for showing back to them when it could not be saved."""

from collections.abc import Iterable

from django.http import HttpRequest

from designlab.web.edits import OPENED, opened_with

Fields = list[tuple[str, str]]


def fields_of(request: HttpRequest) -> Fields:
    return [
        (name, text)
        for name, texts in request.POST.lists()
        for text in texts
        if name != "csrfmiddlewaretoken"
    ]


def unsaved_in(request: HttpRequest) -> list[str]:
    """Only for a form of ours: another site must not put its words on our pages."""
    is_ours = getattr(request, "csrf_processing_done", False)
    return sentences_in(fields_of(request)) if is_ours else []


def sentences_in(fields: Iterable[tuple[str, str]]) -> list[str]:
    """Keys, choices and a script's data are left out, as is whatever an edit form opened with."""
    fields = list(fields)
    unchanged = list((opened_with(dict(fields)) or {}).values())
    texts = (
        text.replace("\r\n", "\n").strip()
        for name, text in fields
        if name != OPENED and "password" not in name
    )
    return [
        t for t in texts if (" " in t or not t.isascii()) and t[0] != "{" and t not in unchanged
    ]
