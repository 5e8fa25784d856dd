from django import forms

from designlab.web.rules.forms import ExactText, MergingForm

_AS_TYPED = {"spellcheck": "false", "autocapitalize": "off", "autocorrect": "off", "wrap": "off"}


class SheetForm(MergingForm):
    text = ExactText(forms.Textarea({"rows": 20, "data-chips": "text-suggestions", **_AS_TYPED}))


class RenameForm(forms.Form):
    line = forms.IntegerField(min_value=1)
    column = forms.IntegerField(min_value=0)
    name = forms.CharField(error_messages={"required": "Give it a name."})


class NewParameterForm(forms.Form):
    name = forms.CharField(max_length=60)
    value = forms.CharField(max_length=200, error_messages={"required": "Give it a value."})


class RecipeForm(forms.Form):
    recipe = forms.CharField()
    before = forms.IntegerField(min_value=1, required=False)
    depth = forms.IntegerField(min_value=0, max_value=100)
