from django.urls import path

from designlab.web.patches import afterwards, making, overrides

PLAYTEST = "games/<slug:slug>/playtests/<int:playtest_id>/"
TABLE = "games/<slug:slug>/tables/<int:playtest_id>/"

urlpatterns = [
    path(PLAYTEST + "patches/new/", making.new_patch, name="new_patch"),
    path(PLAYTEST + "patches/", afterwards.use_patches, name="use_patches"),
    path(TABLE + "override/", overrides.override, name="override"),
    path(TABLE + "again/", afterwards.play_again, name="play_again"),
]
