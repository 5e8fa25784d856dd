from typing import Any

from django import forms
from django.http import HttpRequest

from designlab.accounts.models import User
from designlab.designs.games import games_edited_by
from designlab.designs.models import Attachment, Game
from designlab.journal.models import Note
from designlab.web.edits import EditForm
from designlab.web.forms import Day, LongText, Uploads, VersionChoice, posted, versions_to_offer


def game_choice(user: User, **options: Any) -> forms.ModelChoiceField:
    return forms.ModelChoiceField(games_edited_by(user), **options)


class NoteForm(forms.Form):
    """The jot box posts a few of these fields, and the rest keep their usual values."""

    text = LongText(label="Note", rows=6, help_text="Markdown works here.")
    uploads = Uploads(label="Photos or files", required=False)
    credit = forms.CharField(
        label="Credit for them, if they are someone else's", required=False, max_length=500
    )
    kind = forms.ChoiceField(choices=Note.Kind, widget=forms.RadioSelect, required=False)
    reason = LongText(label="Why was it cut?", rows=2)
    title = forms.CharField(required=False, max_length=200)
    tags = forms.CharField(
        required=False,
        help_text="With commas between them: art, two players.",
        widget=forms.TextInput({"autocapitalize": "none"}),
    )
    date = Day(required=False)

    def __init__(self, request: HttpRequest, game: Game | None, **initial: Any) -> None:
        data = posted(request)
        super().__init__(data, None if data is None else request.FILES, initial=initial)
        if game and (versions := versions_to_offer(game, initial.get("version"))):
            self.fields["version"] = VersionChoice(versions, blank="None in particular")

    def details(self) -> dict[str, Any]:
        details = {
            name: value
            for name, value in self.cleaned_data.items()
            if name in self.data or name == "uploads"
        }
        return details | {"kind": details.get("kind") or self.initial.get("kind", Note.Kind.NOTE)}


class EditNoteForm(EditForm, NoteForm):
    def __init__(self, request: HttpRequest, note: Note) -> None:
        names = ("text", "kind", "reason", "title", "tags", "date", "version")
        super().__init__(request, note.game, **{name: getattr(note, name) for name in names})
        self.attachments = list(note.attachments.order_by("pk"))
        for each in self.attachments:
            self.fields[f"credit_{each.pk}"] = forms.CharField(
                label=f"Credit for {each.name}", required=False, max_length=500, initial=each.credit
            )
            self.fields[f"remove_{each.pk}"] = forms.BooleanField(label="Remove", required=False)

    def attachment_rows(self) -> list[tuple[Attachment, forms.BoundField, forms.BoundField]]:
        return [(a, self[f"credit_{a.pk}"], self[f"remove_{a.pk}"]) for a in self.attachments]

    def details(self) -> dict[str, Any]:
        own = {k: v for k, v in super().details().items() if "_" not in k}
        removed = [each for each in self.attachments if self.cleaned_data[f"remove_{each.pk}"]]
        credited = [(each, self.cleaned_data[f"credit_{each.pk}"]) for each in self.attachments]
        return own | {"removed": removed, "credited": credited}
