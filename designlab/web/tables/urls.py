from django.urls import path

from designlab.web.tables import joining, reading, start, views

urlpatterns = [
    path("games/<slug:slug>/tables/new/", start.start_table, name="start_table"),
    path("games/<slug:slug>/tables/<int:playtest_id>/", views.table, name="table"),
    path("games/<slug:slug>/tables/<int:playtest_id>/log/", reading.table_log, name="table_log"),
    path("t/", joining.enter_code, name="enter_code"),
    path("t/<str:code>", joining.join_table, name="join_table"),
    path("s/<str:token>/", views.seat, name="seat"),
    path("s/<str:token>/log/", reading.seat_log, name="seat_log"),
    path("s/<str:token>/rules/", reading.seat_rules, name="seat_rules"),
    path("s/<str:token>/files/<str:key>", reading.seat_file, name="seat_file"),
]
