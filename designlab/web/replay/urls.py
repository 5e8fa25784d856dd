from django.urls import path

from designlab.web.replay import views

TABLE = "games/<slug:slug>/tables/<int:playtest_id>/"

urlpatterns = [
    path(TABLE + "replay/", views.overview, name="replay"),
    path(TABLE + "replay/<int:step>/", views.step, name="replay_step"),
    path(TABLE + "log.json", views.log_file, {"kind": "json"}, name="log_json"),
    path(TABLE + "log.csv", views.log_file, {"kind": "csv"}, name="log_csv"),
]
