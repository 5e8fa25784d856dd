from django.urls import path

from designlab.web.sheets import editor, trying, views

SHEET = "games/<slug:slug>/versions/<str:ref>/sheet/"

urlpatterns = [
    path(SHEET, views.sheet, name="sheet"),
    path(SHEET + "change/", views.change, name="change_sheet"),
    path(SHEET + "try/", trying.try_sheet, name="try_sheet"),
    path(SHEET + "<str:part>/<str:key>/", editor.edit, name="sheet_item"),
]
