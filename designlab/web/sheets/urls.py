from django.urls import path

from designlab.web.sheets import manual, saving, starting, trying, views

REFEREE = "games/<slug:slug>/referee/"
SHEET = "games/<slug:slug>/versions/<str:ref>/sheet/"

urlpatterns = [
    path(REFEREE, views.sheet, name="referee"),
    path(REFEREE + "save/", saving.save, name="save_sheet"),
    path(SHEET, views.sheet, name="sheet"),
    path(SHEET + "try/", trying.try_sheet, name="try_sheet"),
    path(SHEET + "starters/", starting.starters, name="sheet_starters"),
    # A new game has no version yet, so `?version=` names it if there is one.
    path("games/<slug:slug>/starters/<slug:starter>/", starting.start, name="start_sheet"),
    path("manual/sheet/<slug:topic>/", manual.page, name="sheet_manual"),
]
