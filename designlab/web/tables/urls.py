from django.urls import path

from designlab.web.tables import joining, log_pages, marking, reference, start, views

urlpatterns = [
    path("games/<slug:slug>/tables/new/", start.start_table, name="start_table"),
    path("games/<slug:slug>/tables/<int:playtest_id>/", views.table, name="table"),
    path("games/<slug:slug>/tables/<int:playtest_id>/log/", log_pages.table_log, name="table_log"),
    path(
        "games/<slug:slug>/tables/<int:playtest_id>/rules/",
        reference.table_rules,
        name="table_rules",
    ),
    path(
        "games/<slug:slug>/tables/<int:playtest_id>/moments/<int:moment_id>/delete/",
        marking.delete_moment,
        name="delete_moment",
    ),
    path("screen/<str:token>/", views.shared_screen, name="shared_screen"),
    path("screen/<str:token>/files/<str:key>", log_pages.screen_file, name="screen_file"),
    path("t/", joining.enter_code, name="enter_code"),
    path("t/<str:code>", joining.join_table, name="join_table"),
    path("s/<str:token>/", views.seat, name="seat"),
    path("s/<str:token>/log/", log_pages.seat_log, name="seat_log"),
    path("s/<str:token>/rules/", reference.seat_rules, name="seat_rules"),
    path("s/<str:token>/files/<str:key>", log_pages.seat_file, name="seat_file"),
]
