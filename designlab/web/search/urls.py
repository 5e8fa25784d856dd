from django.urls import path

from designlab.web.search import views

urlpatterns = [path("search/", views.results, name="search")]
