from django.apps import AppConfig
from django.db.models.signals import post_migrate, post_save


class PitchConfig(AppConfig):
    name = "designlab.pitch"

    def ready(self) -> None:
        from designlab.pitch import cover_cards

        # Signals, because the layers that store content know nothing of covers.
        post_save.connect(cover_cards.pick_from_saved_content, "designs.VersionContent")
        post_migrate.connect(cover_cards.pick_from_older_content, self)
