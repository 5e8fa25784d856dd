from django.urls import path

from designlab.web.library import views

urlpatterns = [
    path("games/<slug:slug>/copy/", views.copy_sample, name="copy_sample"),
    path("games/<slug:slug>/remove-example/", views.remove_example, name="remove_example"),
]
