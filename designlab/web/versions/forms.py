from typing import Any

from django import forms

from designlab.analysis.measures import targets_of
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import descendants_of, versions_of
from designlab.web.edits import EditForm
from designlab.web.forms import Day, LongText, VersionChoice


class LabelForm(forms.Form):
    label = forms.CharField(
        help_text="Any short name: 2.0, 3.10, dex-drop.",
        widget=forms.TextInput({"autocapitalize": "none", "class": "short"}),
    )
    change_note = LongText(label="What changed, and why?", rows=5)


class PublishForm(EditForm, LabelForm):
    target_measure = forms.ChoiceField(
        label="What is it meant to move?",
        required=False,
        help_text="Naming one measure before it is played lets Compare judge it on fewer plays.",
    )
    wording_only = forms.BooleanField(
        label="Only the wording changed: count its playtests with its parent's", required=False
    )

    def __init__(self, data: Any, version: Version, **initial: Any) -> None:
        stored = {name: getattr(version, name) for name in self.base_fields}
        super().__init__(data, initial=stored | initial)
        targets = {"": "Nothing in particular", **targets_of(version)}
        self.fields["target_measure"].choices = targets.items()  # type: ignore[attr-defined]
        if not version.parent:
            self.fields["change_note"].label = "A note on this version (optional)"
            for name in ("target_measure", "wording_only"):
                self.fields[name].widget = forms.HiddenInput()

    def split(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What the designer intends by the version, and the rest."""
        rest = dict(self.cleaned_data)
        return {name: rest.pop(name) for name in ("target_measure", "wording_only")}, rest


class CorrectionForm(PublishForm):
    date = Day(required=False, help_text="Leave it empty if you do not know.")

    def __init__(self, data: Any, version: Version) -> None:
        super().__init__(data, version, parent=version.parent)
        later = {version, *descendants_of(version)}
        earlier = [other for other in versions_of(version.game) if other not in later]
        self.fields["parent"] = VersionChoice(earlier, blank="Nothing", label="Based on")
        self.fields["label"].required = bool(version.label)
        self.order_fields(["label", "change_note", "date", "parent"])


class PastVersionForm(LabelForm):
    date = Day(required=False, help_text="Leave it empty if you do not know.")
    playtests = forms.MultipleChoiceField(
        label="Playtests that were really of this version",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data)
        versions = versions_of(game)
        self.fields["parent"] = VersionChoice(versions, blank="Not sure", label="It came after")
        self.fields["child"] = VersionChoice(
            versions, blank="Nothing: it ends a branch", label="It led straight to"
        )
        # A table's log names the version that it was played by.
        movable = game.playtests.exclude(source="table").select_related("version")
        self.movable = {str(each.pk): each for each in movable.order_by("version_id", "date")}
        if self.movable:
            self.fields["playtests"].choices = self.movable.items()  # type: ignore[attr-defined]
        else:
            del self.fields["playtests"]
        self.order_fields(["label", "parent", "child", "date", "change_note"])
