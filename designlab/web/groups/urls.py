from django.urls import path

from designlab.web.groups import shelf

urlpatterns = [
    path("groups/<int:group_id>/", shelf.shelf, name="group"),
]
