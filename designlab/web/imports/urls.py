from django.urls import path

from designlab.web.imports import downloads, feedback, history, plays
from designlab.web.packs.replies import or_replies

PLAYTESTS = "games/<slug:slug>/playtests/"
FEEDBACK = "games/<slug:slug>/feedback/"

urlpatterns = [
    path(PLAYTESTS + "import/", or_replies(plays.upload), name="import_plays"),
    path(PLAYTESTS + "import/<uuid:upload_id>/", plays.preview, name="preview_plays"),
    path(PLAYTESTS + "export/", downloads.playtests, name="export_playtests"),
    path(FEEDBACK + "import/", or_replies(feedback.upload), name="import_feedback"),
    path(FEEDBACK + "import/<uuid:upload_id>/", feedback.preview, name="preview_feedback"),
    path(FEEDBACK + "export/", downloads.responses, name="export_responses"),
    path(FEEDBACK + "import/details/", history.delete_details, name="delete_imported_details"),
    path("games/<slug:slug>/imports/", history.imports, name="imports"),
    path("games/<slug:slug>/imports/<int:import_id>/undo/", history.undo, name="undo_import"),
]
