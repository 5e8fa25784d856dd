from django.urls import path

from designlab.web.testers import views

GAME = "games/<slug:slug>/testers/"
TESTER = GAME + "<int:tester_id>/"

urlpatterns = [
    path(GAME, views.testers, name="testers"),
    path(TESTER, views.tester, name="tester"),
    path(TESTER + "rename/", views.rename, name="rename_tester"),
    path(TESTER + "merge/", views.merge, name="merge_tester"),
    path(TESTER + "erase/", views.erase, name="erase_tester"),
]
