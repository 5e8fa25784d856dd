from django.urls import path

from designlab.web.bin import views

urlpatterns = [
    path("bin/", views.contents, name="bin"),
    path("bin/<str:kind>/<int:item_id>/restore/", views.restore, name="restore"),
    path("bin/<str:kind>/<int:item_id>/delete/", views.delete, name="delete_for_good"),
    path("games/<slug:slug>/delete/", views.bin_game, name="bin_game"),
    path("games/<slug:slug>/versions/<str:ref>/delete/", views.bin_version, name="bin_version"),
]
