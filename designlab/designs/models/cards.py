from uuid import uuid4

from django.db import models
from django.utils import timezone

from designlab.designs.models.versions import Version


class CardMemory(models.Model):
    """What editing cards needs to remember. It is no part of a version's content."""

    version = models.OneToOneField(
        Version, models.CASCADE, primary_key=True, related_name="card_memory"
    )
    # JSON: the lists before the last removal or bulk edit.
    undo = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Card memory of {self.version}"


class CardImport(models.Model):
    """A saved import, kept so that it can be undone."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="card_imports")
    # Empty for a paste.
    file_name = models.CharField(max_length=255, blank=True)
    # JSON: the lists that it changed, before and after.
    document = models.TextField()
    is_undone = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.file_name or "the pasted text"


class CardBase(models.Model):
    """A list as a file once held it, going out or coming in. A later file may be made from it."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="card_bases")
    list_key = models.CharField(max_length=255)
    is_download = models.BooleanField(default=False)
    card_import = models.ForeignKey(CardImport, models.SET_NULL, null=True, related_name="bases")
    file_name = models.CharField(max_length=255, blank=True)
    # The code in a download's name, which files made from it carry on.
    mark = models.CharField(max_length=20, blank=True)
    # The headers of its name and quantity columns. Empty if they were not recorded.
    naming = models.JSONField(default=list)
    # The ids of the bases that this file was itself made from, however long ago.
    follows = models.JSONField(default=list)
    # `bases.Snapshot`, as JSON.
    document = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        if self.is_download:
            return f"The download of {self.version.name_in_list}"
        return self.file_name or ("The pasted text" if self.naming else "The last import")


class CardUpload(models.Model):
    """A file or a paste, kept while its preview is being corrected."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    version = models.ForeignKey(Version, models.CASCADE, related_name="card_uploads")
    # Empty for a paste.
    file_name = models.CharField(max_length=255, blank=True)
    data = models.BinaryField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.file_name or "Pasted cards"
