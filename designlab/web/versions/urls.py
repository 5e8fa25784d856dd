from django.urls import path

from designlab.web.versions import items, parameters, past_versions, publishing, views

GAME = "games/<slug:slug>/"
VERSION = GAME + "versions/<str:ref>/"

urlpatterns = [
    path(GAME + "versions/", views.timeline, name="versions"),
    path(VERSION, views.version, name="version"),
    path(VERSION + "parameters/", parameters.edit, name="parameters"),
    path(GAME + "draft/", publishing.start_draft, name="start_draft"),
    path(VERSION + "publish/", publishing.publish, name="publish"),
    path(VERSION + "correct/", publishing.correct, name="correct_version"),
    path(VERSION + "reopen/", publishing.reopen, name="reopen_version"),
    path(VERSION + "make-latest/", publishing.make_latest, name="make_latest_version"),
    path(GAME + "past-version/", past_versions.add, name="add_past_version"),
    path(VERSION + "fill-in/", past_versions.fill_in, name="fill_in_version"),
    path(VERSION + "take/", items.take, name="take_from_version"),
    path(GAME + "history/<str:kind>/<str:key>/", items.history, name="item_history"),
]
