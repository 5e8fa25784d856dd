from typing import Any

from django import forms
from django.db.models import QuerySet

from designlab.designs.models import Game
from designlab.groups.groups import TITLE_CHARACTERS
from designlab.playtests.testers.register import NAME_CHARACTERS
from designlab.web.accounts.forms import SignUpForm
from designlab.web.edits import EditForm
from designlab.web.forms import LongText


def _own_name(**attributes: Any) -> forms.CharField:
    return forms.CharField(
        label="Your name",
        help_text="As the others in the group know you.",
        max_length=NAME_CHARACTERS,
        widget=forms.TextInput({"autocomplete": "name", "autocapitalize": "words", **attributes}),
    )


class NewGroupForm(forms.Form):
    title = forms.CharField(
        label="Name of the class or club",
        max_length=TITLE_CHARACTERS,
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )
    name = _own_name()


class GroupDetailsForm(EditForm):
    title = forms.CharField(label="Name", max_length=TITLE_CHARACTERS)
    about = LongText(label="Notice", help_text="Shown above the shelf: when you meet, what to do.")


class GroupJoinForm(forms.Form):
    name = _own_name(autofocus=True)


class NewcomerForm(GroupJoinForm, SignUpForm):
    field_order = ["name"]

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["username"].help_text = "For signing in. One word, with no spaces."


class MemberNameForm(EditForm):
    name = forms.CharField(label="Name in this group", max_length=NAME_CHARACTERS)


class ShelveForm(forms.Form):
    """One of the games on offer, or the title of a new one."""

    title = forms.CharField(max_length=200, required=False)

    def __init__(self, data: Any, games: QuerySet[Game], *, title_label: str) -> None:
        super().__init__(data)
        self.fields["title"].label = title_label
        self.fields["game"] = forms.ModelChoiceField(
            games,
            required=False,
            widget=forms.HiddenInput,
            error_messages={"invalid_choice": "That game can no longer be put on this shelf."},
        )

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["game"] or self.cleaned_data["title"]):
            self.add_error("title", "Type a title, or pick a game.")
