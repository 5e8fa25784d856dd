from django.urls import path

from designlab.web.sheets import saving, starter_urls, views

REFEREE = "games/<slug:slug>/referee/"

urlpatterns = [
    path(REFEREE, views.sheet, name="referee"),
    path(REFEREE + "save/", saving.save, name="save_sheet"),
    path("games/<slug:slug>/versions/<str:ref>/sheet/", views.sheet, name="sheet"),
    *starter_urls.urlpatterns,
]
