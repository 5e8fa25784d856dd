from django.apps import AppConfig


class PrintingConfig(AppConfig):
    name = "designlab.printing"
    # Its tables, its migrations and its rows in backups are stored under this label.
    label = "printshop"
