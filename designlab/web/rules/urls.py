from django.urls import path

from designlab.web.rules import editing, importing, rulebook

RULES = "games/<slug:slug>/rules/"
VERSION_RULES = "games/<slug:slug>/versions/<str:ref>/rules/"

urlpatterns = [
    path(RULES, rulebook.rules, name="rules"),
    path(RULES + "paste/", editing.paste, name="paste_rules"),
    path(RULES + "picture/", editing.picture, name="rules_picture"),
    path(VERSION_RULES, rulebook.rules, name="version_rules"),
    path(VERSION_RULES + "download/", rulebook.download, name="download_rules"),
    path(VERSION_RULES + "edit/", editing.edit, name="edit_rules"),
    path(VERSION_RULES + "import/", importing.import_file, name="import_rules"),
]
