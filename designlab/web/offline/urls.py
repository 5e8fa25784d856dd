from django.urls import path

from designlab.web.offline import entries, installing, pages, pass_round

# A game's copy is every page that can be reached by links below this address.
COPY = "games/<slug:slug>/offline/"

urlpatterns = [
    path("manifest.webmanifest", installing.manifest, name="app_manifest"),
    path("service-worker.js", installing.service_worker, name="service_worker"),
    path("offline-contents/", installing.contents, name="offline_contents"),
    path("outbox/sender/", entries.sender, name="outbox_sender"),
    path("offline/", pages.home, name="offline_home"),
    path("games/<slug:slug>/keep-offline/", pages.mark, name="keep_offline"),
    path(COPY, pages.game, name="offline_game"),
    path(COPY + "rules/<str:ref>/", pages.rules, name="offline_rules"),
    path(COPY + "cards/<str:ref>/", pages.cards, name="offline_cards"),
    path(COPY + "log/", pages.log, name="offline_log"),
    path(COPY + "feedback/", pass_round.pass_round, name="pass_round"),
]
