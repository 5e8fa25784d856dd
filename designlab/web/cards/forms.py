from collections.abc import Collection
from typing import Any

from django import forms

from designlab import limits
from designlab.designs.cards.editing import CellEdit, cleaned
from designlab.designs.cards.fields import NAME, QUANTITY, field, headers, stamp
from designlab.designs.content import Card, CardList, Content
from designlab.designs.referee.card_code import mistakes_as_typed
from designlab.errors import Refusal
from designlab.web.edits import EditForm, Value, opened_with
from designlab.web.forms import LongText, UploadField
from games.sheet.language.mistakes import Mistake


class CardsUploadForm(forms.Form):
    file = UploadField(
        required=False,
        label="A spreadsheet",
        help_text="Excel (XLSX or XLS), LibreOffice (ODS), CSV, TSV, Markdown, JSON or YAML.",
    )
    pasted = forms.CharField(
        required=False,
        strip=False,
        label="Or paste",
        help_text="Cells copied from any spreadsheet, or a list from your notes.",
        widget=forms.Textarea(
            {"rows": 8, "placeholder": "SPELLS\n1. Fog — Hide one card.\n2. Spark x3 — Draw 1."}
        ),
    )

    def clean(self) -> None:
        given = [self.files.get("file"), self.cleaned_data.get("pasted", "").strip()]
        if all(given):
            raise forms.ValidationError("Give either a file or pasted text, not both.")
        if not any(given) and not self.errors:
            raise forms.ValidationError("Choose a file, or paste some cards.")


class CardForm(EditForm):
    """One box for each column. Those in `code` are run by the sheet."""

    def __init__(
        self,
        data: Any,
        card_list: CardList,
        card: Card | None = None,
        *,
        is_gone: bool = False,
        code: Collection[str] = (),
    ) -> None:
        super().__init__(data)
        self.is_gone, self.card_list, self.card = is_gone, card_list, card
        self.now = {header: field(card or Card("", ""), header) for header in headers(card_list)}
        # Named by header, not position, in case the columns change while the form is open.
        self.boxes = {f"cell-{stamp(header)}": header for header in self.now}
        for name, header in self.boxes.items():
            text = self.now[header]
            box = _code_box(header, text) if header in code else _box(header, card_list, text)
            self.fields[name] = box
        self.code_boxes = {name: header for name, header in self.boxes.items() if header in code}

    def mistakes(self, content: Content) -> dict[str, list[Mistake]]:
        """In what each box of code holds, by its name. None of them stops the card being saved."""
        if not self.code_boxes:
            return {}
        texts = {
            header: (self[name].value() or "").replace("\r\n", "\n")[: limits.TEXT_CHARACTERS]
            for name, header in self.code_boxes.items()
        }
        card = self.card or Card("new", "the new card")
        found = mistakes_as_typed(content, self.card_list, card, texts)
        return {name: found[header] for name, header in self.code_boxes.items()}

    def stored(self) -> dict[str, Value]:
        """A card that was removed has no newer values: its boxes keep what they hold."""
        opened = (opened_with(self.data) or {}) if self.is_gone else {}
        return {name: opened.get(name, value) for name, value in super().stored().items()}

    def clean(self) -> None:
        for name, header in self.boxes.items():
            try:
                if name in self.cleaned_data:
                    self.cleaned_data[name] = cleaned(header, self.cleaned_data[name])
            except Refusal as refusal:
                self.add_error(name, str(refusal))

    def showed_what_is_stored(self) -> bool:
        opened = opened_with(self.data)
        return opened is None or all(opened.get(k, "") == v for k, v in self.stored().items())

    def texts(self) -> dict[str, str]:
        return {header: self.cleaned_data[name] for name, header in self.boxes.items()}

    def edits(self, card_key: str) -> list[CellEdit]:
        changed = ((h, text) for h, text in self.texts().items() if text != self.now[h])
        return [CellEdit(card_key, header, self.now[header], text) for header, text in changed]


def _code_box(header: str, text: str) -> forms.Field:
    box = LongText(label=header, initial=text, strip=False, rows=max(3, text.count("\n") + 2))
    box.widget.attrs |= {"data-sheet-code": True, "autocapitalize": "none", "spellcheck": "false"}
    return box


def _box(header: str, card_list: CardList, text: str) -> forms.Field:
    options: dict[str, Any] = {"label": header, "initial": text, "required": False}
    if header == QUANTITY:
        digits = forms.TextInput({"inputmode": "numeric"})
        return forms.CharField(widget=digits, **options)
    longest = max((len(field(card, header)) for card in card_list.cards), default=0)
    is_prose = header != NAME and (longest > 30 or header.lower() == "text")
    # A one-line box would swallow line breaks.
    if is_prose or "\n" in text:
        return LongText(**options)
    return forms.CharField(
        widget=forms.TextInput({"autofocus": header == NAME and not text}), **options
    )


class ListForm(EditForm):
    name = forms.CharField(help_text="Such as Cards, Events, Tiles or Tokens.")
    added = LongText(
        label="New columns", help_text="One a line. Every list also has Name and Quantity.", rows=4
    )
    stamp = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, card_list: CardList | None = None, **options: Any) -> None:
        if card_list:
            options["initial"] = {"name": card_list.name, "stamp": stamp(card_list)}
        super().__init__(data, **options)
        self.columns = {f"column-{stamp(c)}": c for c in card_list.columns} if card_list else {}
        for name, column in self.columns.items():
            self.fields[name] = forms.CharField(label=column, initial=column, required=False)

    def column_boxes(self) -> list[forms.BoundField]:
        return [self[name] for name in self.columns]

    def renamed(self) -> dict[str, str]:
        return {column: self.cleaned_data[name] for name, column in self.columns.items()}

    def seen(self, card_list: CardList) -> str:
        """Renaming leaves newer cells as they are; only removing a column could lose them."""
        return stamp(card_list) if all(self.renamed().values()) else self.cleaned_data["stamp"]

    def catch_up(self, card_list: CardList) -> None:
        """Having been told that the list has changed, the designer may save over it."""
        self.data = {**dict(self.data.items()), "stamp": stamp(card_list)}
