from django.urls import path

from designlab.web.nights import acts, views

GROUP = "groups/<int:group_id>/night/"
NIGHT = f"{GROUP}<int:night_id>/"

urlpatterns = [
    path(GROUP, views.night, name="nights"),
    path(f"{GROUP}screen/", views.screen, name="night_screen"),
    path(f"{GROUP}start/", acts.start, name="start_night"),
    path(f"{NIGHT}me/", acts.come_or_go, name="attend_night"),
    path(f"{NIGHT}games/<int:entry_id>/", views.bring, name="bring_to_night"),
    path(f"{NIGHT}arrange/", acts.arrange, name="arrange_night"),
    path("n/<token>", views.table, name="night_table"),
]
