from django.urls import path

from designlab.web.playtests import afterwards, editing, measures, views

GAME = "games/<slug:slug>/playtests/"
PLAYTEST = GAME + "<int:playtest_id>/"

urlpatterns = [
    path(GAME, views.playtests, name="playtests"),
    path(GAME + "log/", editing.log_playtest, name="log_playtest"),
    path(GAME + "measures/", measures.own_measures, name="own_measures"),
    path(
        GAME + "measures/<int:measure_id>/", measures.change_own_measure, name="change_own_measure"
    ),
    path(PLAYTEST + "cards/", afterwards.mark_cards, name="mark_cards"),
    path(PLAYTEST + "photos/", afterwards.add_photos, name="add_playtest_photos"),
    path(
        PLAYTEST + "photos/<int:photo_id>/delete/",
        afterwards.remove_photo,
        name="remove_playtest_photo",
    ),
    path(PLAYTEST, views.playtest, name="playtest"),
    path(PLAYTEST + "edit/", editing.edit_playtest, name="edit_playtest"),
    path(PLAYTEST + "delete/", editing.bin_playtest, name="bin_playtest"),
]
