from django import forms

from designlab import limits
from designlab.web.edits import EditForm


class WantedTestForm(EditForm):
    fewest = forms.IntegerField(
        label="Fewest players", min_value=1, max_value=limits.PLAYTEST_SEATS
    )
    most = forms.IntegerField(label="Most players", min_value=1, max_value=limits.PLAYTEST_SEATS)
    designer_watches = forms.BooleanField(
        label="The designer watches, and is not one of the players", required=False
    )
