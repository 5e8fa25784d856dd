from django.apps import AppConfig
from django.db.models.signals import post_delete, post_migrate, post_save


class LibraryConfig(AppConfig):
    name = "designlab.library"

    def ready(self) -> None:
        from designlab.designs.binning import BINNED_WITH
        from designlab.library import passages, trigrams
        from designlab.library.registry import REGISTRY

        BINNED_WITH.update({each.model: each.binned_with.split() for each in REGISTRY})
        # Signals, because the layers that store content know nothing of search.
        post_save.connect(passages.index_saved_content, "designs.VersionContent")
        post_delete.connect(passages.forget_deleted_content, "library.Outline")
        post_migrate.connect(passages.index_older_content, self)
        post_migrate.connect(trigrams.make_missing_indexes, self)
