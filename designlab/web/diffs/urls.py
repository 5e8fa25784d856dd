from django.urls import path

from designlab.web.diffs import views

urlpatterns = [path("games/<slug:slug>/diff/", views.diff, name="diff")]
