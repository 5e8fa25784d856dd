from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.errors import Refusal
from designlab.journal import notes
from designlab.journal.models import Note, Problem
from designlab.web import access
from designlab.web.access import Level
from designlab.web.forms import refusals_on
from designlab.web.games.files import send_attachment
from designlab.web.journal.note_forms import EditNoteForm, NoteForm, game_choice
from designlab.web.journal.views import PAGE, shelf_address


@login_required
@require_http_methods(["GET", "POST"])
def jot(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    form = NoteForm(request, None, kind=Note.Kind.NOTE, date=timezone.localdate())
    form.fields["game"] = game_choice(user, required=False, empty_label="No game yet")
    if form.is_valid():
        details = form.details()
        with refusals_on(form):
            note = notes.write_note(details.pop("game", None), user, **details)
            where = f"the journal of {note.game}" if note.game else "your unfiled notes"
            messages.success(request, f"Saved in {where}.")
            return redirect("home")
    return render(request, "journal/edit_note.html", {"form": form})


@require_http_methods(["GET", "POST"])
def new(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    kind = request.GET.get("kind")
    kind = kind if kind in Note.Kind.values else Note.Kind.NOTE
    form = NoteForm(request, game, kind=kind, date=timezone.localdate())
    if form.is_valid():
        with refusals_on(form):
            note = notes.write_note(game, access.signed_in(request), **form.details())
            return redirect(shelf_address(game, note.kind))
    return render(request, "journal/edit_note.html", {"game": game, "form": form})


@login_required
@require_safe
def unfiled(request: HttpRequest) -> HttpResponse:
    mine = notes.newest_first(notes.unfiled_notes(access.signed_in(request)))
    page = Paginator(mine, PAGE).get_page(request.GET.get("page"))
    return render(request, "journal/unfiled.html", {"page": page})


@require_safe
def note(request: HttpRequest, note_id: int) -> HttpResponse:
    note = access.note_for(request, note_id, Level.VIEWER)
    problems = Problem.objects.filter(evidence__note=note)
    context = {"game": note.game, "note": note, "problems": problems}
    return render(request, "journal/note.html", context)


@require_http_methods(["GET", "POST"])
def edit(request: HttpRequest, note_id: int) -> HttpResponse:
    note = access.note_for(request, note_id, Level.EDITOR)
    form = EditNoteForm(request, note)
    if form.is_valid():
        with refusals_on(form):
            notes.edit_note(note, access.signed_in(request), **form.details())
            return redirect(note)
    context = {"game": note.game, "note": note, "form": form}
    return render(request, "journal/edit_note.html", context)


@require_POST
def file(request: HttpRequest, note_id: int) -> HttpResponse:
    note = access.note_for(request, note_id, Level.EDITOR)
    try:
        game = game_choice(access.signed_in(request)).clean(request.POST.get("game"))
    except ValidationError as error:
        raise Refusal("Choose one of your games to file the note under.") from error
    notes.file_note(note, game)
    messages.success(request, f"Filed under {game}.")
    more = notes.unfiled_notes(access.signed_in(request)).exists()
    return redirect(shelf_address(None if more else game, note.kind))


@require_POST
def delete(request: HttpRequest, note_id: int) -> HttpResponse:
    note = access.note_for(request, note_id, Level.EDITOR, or_binned=True)
    if not note.binned_at:
        note.move_to_bin()
    messages.success(request, "The note is in the bin, where you can restore it.")
    return redirect(shelf_address(note.game, note.kind))


@require_safe
def attachment(request: HttpRequest, note_id: int, attachment_id: int) -> FileResponse:
    note = access.note_for(request, note_id, Level.VIEWER)
    return send_attachment(get_object_or_404(note.attachments, pk=attachment_id))
