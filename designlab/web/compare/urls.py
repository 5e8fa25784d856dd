from django.urls import path

from designlab.web.compare import views

COMPARE = "games/<slug:slug>/compare/"

urlpatterns = [
    path(COMPARE, views.compare, name="compare"),
    path(COMPARE + "bots/", views.compare_bots, name="compare_bots"),
    path(COMPARE + "simulate/", views.simulate, name="simulate"),
]
