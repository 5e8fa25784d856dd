from django.urls import path

from designlab.web.sheets import editor, starter_urls, views

SHEET = "games/<slug:slug>/versions/<str:ref>/sheet/"

urlpatterns = [
    path(SHEET, views.sheet, name="sheet"),
    path(SHEET + "change/", views.change, name="change_sheet"),
    *starter_urls.urlpatterns,
    path(SHEET + "<str:part>/<str:key>/", editor.edit, name="sheet_item"),
]
