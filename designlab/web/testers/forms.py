from typing import Any

from django import forms

from designlab.designs.models import Game
from designlab.playtests.models import Tester
from designlab.playtests.testers.register import NAME_CHARACTERS, testers_of
from designlab.web.edits import EditForm
from designlab.web.forms import LongText


class NamesForm(EditForm):
    name = forms.CharField(max_length=NAME_CHARACTERS)
    aliases = LongText(
        label="Other names",
        help_text="One on each line. In a log, a form or an import, each means this person.",
    )


class MergeForm(forms.Form):
    def __init__(self, data: Any, game: Game, tester: Tester) -> None:
        super().__init__(data)
        self.fields["into"] = forms.ModelChoiceField(
            testers_of(game).exclude(pk=tester.pk),
            label=f"{tester} is the same person as",
            empty_label="Choose a tester",
        )
