from uuid import uuid4

from django.db import models

from designlab.designs.models.versions import Version


class CardMemory(models.Model):
    """What importing and editing cards need to remember. It is no part of a version's content."""

    version = models.OneToOneField(
        Version, models.CASCADE, primary_key=True, related_name="card_memory"
    )
    # JSON: each list as it was last imported. Empty means that the parent's still hold.
    imports = models.TextField(blank=True)
    # JSON: the lists before the last removal or bulk edit.
    undo = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Card memory of {self.version}"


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
