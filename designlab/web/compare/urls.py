from django.urls import path

from designlab.web.compare import experiment_views, trend_views, views

COMPARE = "games/<slug:slug>/compare/"
SIMULATIONS = "games/<slug:slug>/simulations/"
EXPERIMENT = SIMULATIONS + "<int:experiment_id>/"

urlpatterns = [
    path(COMPARE, views.compare, name="compare"),
    path(COMPARE + "bots/", views.compare_bots, name="compare_bots"),
    path(COMPARE + "simulate/", views.simulate, name="simulate"),
    path(COMPARE + "trend/", trend_views.trend, name="trend"),
    path(COMPARE + "trend/simulate/", trend_views.simulate_versions, name="simulate_versions"),
    path(SIMULATIONS, experiment_views.simulations, name="simulations"),
    path(
        SIMULATIONS + "start/<str:ref>/", experiment_views.start_experiment, name="start_experiment"
    ),
    path(EXPERIMENT, experiment_views.experiment, name="experiment"),
    path(EXPERIMENT + "cancel/", experiment_views.cancel_experiment, name="cancel_experiment"),
]
