from django.urls import path

from designlab.web.balance import comparing, examples, reports, tuning

GAME = "games/<slug:slug>/"
OF_VERSION = GAME + "versions/<str:ref>/balance/"
EXAMPLE = GAME + "balance/<int:report_id>/games/<slug:example>/"
TUNE = GAME + "tunes/<int:tune_id>/"

urlpatterns = [
    path(GAME + "balance/", reports.balance, name="balance"),
    path(OF_VERSION, reports.balance, name="balance_of"),
    path(OF_VERSION + "play/", reports.play, name="play_balance"),
    path(EXAMPLE, examples.step, name="balance_example"),
    path(OF_VERSION + "tune/", tuning.new_tune, name="new_tune"),
    path(TUNE, tuning.tune, name="tune"),
    path(TUNE + "play/", tuning.play, name="play_tune"),
    path(TUNE + "take/", tuning.take, name="take_tune"),
    path(GAME + "compare/balance/", comparing.changes, name="balance_changes"),
    path(GAME + "compare/balance/play/", comparing.play, name="play_balances"),
]
