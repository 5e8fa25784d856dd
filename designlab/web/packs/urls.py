from django.urls import path

from designlab.web.packs import replies, views

GAME = "games/<slug:slug>/"

urlpatterns = [
    path(GAME + "packs/new/", views.new_pack, name="new_pack"),
    path(GAME + "packs/<str:token>/", views.pack, name="pack"),
    path(GAME + "replies/", replies.upload, name="import_replies"),
    path(GAME + "replies/<uuid:upload_id>/", replies.preview, name="preview_replies"),
]
