from django.urls import path

from designlab.web.playtests import editing, views

GAME = "games/<slug:slug>/playtests/"
PLAYTEST = GAME + "<int:playtest_id>/"

urlpatterns = [
    path(GAME, views.playtests, name="playtests"),
    path(GAME + "log/", editing.log_playtest, name="log_playtest"),
    path(PLAYTEST, views.playtest, name="playtest"),
    path(PLAYTEST + "edit/", editing.edit_playtest, name="edit_playtest"),
    path(PLAYTEST + "delete/", editing.bin_playtest, name="bin_playtest"),
    path(PLAYTEST + "feedback-link/", editing.switch_feedback, name="switch_feedback"),
]
