from django.urls import path

from designlab.web.cards import faces
from designlab.web.printing import art, files, looks, ordering

VERSION = "games/<slug:slug>/versions/<str:ref>/"

urlpatterns = [
    path(VERSION + "print/", ordering.order, name="print"),
    path(VERSION + "print/<str:list_key>/", looks.change, name="print_look"),
    path(VERSION + "print/<str:list_key>/preview/", looks.preview, name="print_preview"),
    path(VERSION + "art/", art.art, name="card_art"),
    path("games/<slug:slug>/prints/<str:token>/", files.job, name="print_job"),
    path("games/<slug:slug>/prints/<str:token>/file/", files.download, name="print_file"),
    path("games/<slug:slug>/prints/<str:token>/end/", files.take_offline, name="end_deck"),
    path("symbols/<slug:name>.svg", faces.symbol, name="symbol"),
    path("decks/<str:token>/<str:name>", files.deck_image, name="deck_image"),
]
