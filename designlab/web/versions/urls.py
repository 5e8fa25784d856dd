from django.urls import path

from designlab.web.versions import views

VERSION = "games/<slug:slug>/versions/<str:ref>/"

urlpatterns = [
    path("games/<slug:slug>/versions/", views.timeline, name="versions"),
    path("games/<slug:slug>/draft/", views.start_draft, name="start_draft"),
    path(VERSION, views.version, name="version"),
    path(VERSION + "publish/", views.publish, name="publish"),
    path(VERSION + "correct/", views.correct, name="correct_version"),
    path(VERSION + "reopen/", views.reopen, name="reopen_version"),
]
