from django.urls import path

from designlab.web.library import backups, transfer, views

urlpatterns = [
    path("games/<slug:slug>/copy/", views.copy_sample, name="copy_sample"),
    path("games/<slug:slug>/remove-example/", views.remove_example, name="remove_example"),
    path("games/<slug:slug>/export/", transfer.export_page, name="export_game"),
    path("games/<slug:slug>/export.zip", transfer.export_file, name="export_game_file"),
    path("import-game/", transfer.import_page, name="import_game"),
    path("backups/", backups.page, name="backups"),
    path("backups/site.zip", backups.download, name="backup_file"),
]
