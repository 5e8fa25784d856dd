"""Forms that edit something stored, which may have changed since the form was opened."""

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from django import forms
from django.utils.choices import flatten_choices
from django.utils.crypto import salted_hmac
from django.utils.datastructures import MultiValueDict
from django.utils.html import format_html

from designlab.designs.merge import merge_texts

# The hidden input that holds what the form showed when it was opened.
OPENED = "opened_with"
# Added to a post whose page has been saved before: a fingerprint of each value that it sent then.
SENT_BEFORE = "sent_before"
# A field's value as a browser sends it: text, a tick, or several choices.
Value = str | bool | list[str]


class FieldClash(NamedTuple):
    label: str
    mine: str
    # None if the field itself has been deleted.
    theirs: str | None


class EditForm(forms.Form):
    """Give it what is stored now as its initial values, when it is posted too.

    What its user left alone then cleans to what is stored now, and not to what the page showed.
    Where two people changed one thing, the form is not valid and shows both. Saved again, it
    keeps what is in the box.
    """

    clashes: tuple[FieldClash, ...] = ()

    def stored(self) -> dict[str, Value]:
        return {name: _as_sent(self[name], self[name].initial) for name in self._compared()}

    def opened(self) -> str:
        values = json.dumps(self.stored(), ensure_ascii=False)
        return format_html('<input type="hidden" name="{}" value="{}">', OPENED, values)

    def full_clean(self) -> None:
        clashes = self._take_in_other_changes() if self.is_bound else {}
        super().full_clean()
        self.clashes = tuple(clashes.values())
        for name in clashes.keys() & self.fields.keys():
            self.add_error(name, "This was also changed somewhere else.")
        if clashes.keys() - self.fields.keys():
            self.add_error(None, "Something that you changed has been deleted meanwhile.")

    def _compared(self) -> list[str]:
        return [
            name
            for name, field in self.fields.items()
            if not (field.widget.is_hidden or field.widget.needs_multipart_form or field.disabled)
        ]

    def _take_in_other_changes(self) -> dict[str, FieldClash]:
        opened = opened_with(self.data)
        if opened is None:
            return {}
        data = self.data = _changeable(self.data)
        sent_before = _decoded(data.get(SENT_BEFORE, ""))
        clashes = {}
        for name, theirs in self.stored().items():
            field = self[name]
            was = opened.get(name)
            left_out = field.field.widget.value_omitted_from_data(data, {}, field.html_name)
            if was is None or left_out:
                _put(data, field, theirs)
            elif was != theirs and not _is_among(sent_before, field.html_name, theirs):
                value, clash = _merge(field, was, _as_sent(field, field.data), theirs)
                _put(data, field, value)
                if clash:
                    clashes[name] = clash
        for name in opened.keys() - self.fields.keys():
            typed = _tidy(data.get(self.add_prefix(name)))
            if typed and isinstance(opened[name], str) and typed != opened[name]:
                clashes[name] = FieldClash("No longer there", typed, None)
        return clashes


def opened_with(data: Mapping[str, Any]) -> dict[str, Value] | None:
    """None for a post that no page of ours made, which simply says what to store."""
    return _decoded(data.get(OPENED, ""))


def fingerprints(sent: "MultiValueDict[str, str]") -> str:
    """What a post sent, in a form that can be kept without keeping anybody's words."""
    return json.dumps({name: _fingerprint(texts) for name, texts in sent.lists()})


def _fingerprint(texts: Iterable[str]) -> str:
    text = json.dumps(sorted(map(_tidy, texts)))
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()[:16]


def _is_among(sent: dict[str, Value] | None, name: str, stored: Value) -> bool:
    """Whether this very page stored it, before the Back button brought the page back."""
    if sent is None:
        return False
    if isinstance(stored, bool):
        return stored == (name in sent)
    texts = stored if isinstance(stored, list) else [stored]
    return sent.get(name, _fingerprint([])) == _fingerprint(texts)


def _decoded(text: str) -> dict[str, Value] | None:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(text, type=dict[str, Value])
    return None


def _merge(
    field: forms.BoundField, was: Value, mine: Value, theirs: Value
) -> tuple[Value, FieldClash | None]:
    if mine in (was, theirs):
        return theirs, None
    if isinstance(was, list) and isinstance(mine, list) and isinstance(theirs, list):
        dropped = set(was) - (set(mine) & set(theirs))
        return sorted({*mine, *theirs} - dropped), None
    if not isinstance(field.field.widget, forms.Textarea):
        return mine, FieldClash(str(field.label), _in_words(field, mine), _in_words(field, theirs))
    text, passages = merge_texts(str(was), str(mine), str(theirs), keep="mine")
    if not passages:
        return text, None
    ours, others = ("\n…\n".join(side) for side in zip(*passages, strict=True))
    return text, FieldClash(str(field.label), ours, others)


def _as_sent(field: forms.BoundField, value: Any) -> Value:
    widget = field.field.widget
    if isinstance(widget, forms.CheckboxInput):
        return bool(value)
    shown = widget.format_value(field.field.prepare_value(value))
    if getattr(widget, "allow_multiple_selected", False):
        return sorted(shown or ())
    return _tidy("".join(shown) if isinstance(shown, list) else shown)


def _tidy(text: str | None) -> str:
    return (text or "").replace("\r\n", "\n").strip()


def _in_words(field: forms.BoundField, value: Value) -> str:
    choices: Iterable[tuple[Any, Any]] = flatten_choices(getattr(field.field.widget, "choices", ()))
    return next((str(label) for key, label in choices if str(key) == value), str(value))


def _changeable(data: Mapping[str, Any]) -> Any:
    return data.copy() if isinstance(data, MultiValueDict) else dict(data)


def _put(data: Any, field: forms.BoundField, value: Value) -> None:
    if isinstance(value, list) and isinstance(data, MultiValueDict):
        data.setlist(field.html_name, value)
    elif value is False:
        data.pop(field.html_name, None)
    else:
        data[field.html_name] = "on" if value is True else value
