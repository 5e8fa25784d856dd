from django.urls import path

from designlab.web.cards import browsing, code, editing, grid, importing, odds

CARDS = "games/<slug:slug>/versions/<str:ref>/cards/"
LIST = CARDS + "lists/<str:list_key>/"

urlpatterns = [
    path("games/<slug:slug>/cards/", browsing.cards, name="cards"),
    path("games/<slug:slug>/odds/", odds.odds, name="odds"),
    path(CARDS, browsing.cards, name="version_cards"),
    path(CARDS + "download/", browsing.download, name="download_cards"),
    path(CARDS + "import/", importing.upload, name="import_cards"),
    path(CARDS + "import/<uuid:upload_id>/", importing.preview, name="preview_cards"),
    path(CARDS + "imports/<int:import_id>/undo/", importing.undo, name="undo_card_import"),
    path(CARDS + "undo/", editing.undo, name="undo_cards"),
    path(CARDS + "lists/", editing.new_list, name="new_card_list"),
    path(LIST, editing.change_list, name="edit_card_list"),
    path(LIST + "cells/", grid.save_cells, name="save_cells"),
    path(LIST + "check/", code.check_cell, name="check_cell"),
    path(LIST + "selected/", grid.change_selected, name="change_cards"),
    path(LIST + "cards/", editing.new_card, name="new_card"),
    path(LIST + "cards/<str:card_key>/", editing.change_card, name="edit_card"),
]
