import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from designlab import limits
from designlab.designs.content import Content
from designlab.designs.models.base import Binnable
from designlab.designs.models.games import Game


class Version(Binnable):
    """A published version, or a draft of one."""

    class Seal(models.TextChoices):
        PLAYED = "played"
        SHARED = "shared"

    game = models.ForeignKey(Game, models.CASCADE, related_name="versions")
    parent = models.ForeignKey(
        "self", models.RESTRICT, null=True, blank=True, related_name="children"
    )
    label = models.CharField(max_length=limits.LABEL_CHARACTERS, blank=True)
    # The label without case, for uniqueness: SQLite's own case folding knows only ASCII.
    label_key = models.TextField(blank=True, editable=False)
    is_draft = models.BooleanField(default=True)
    date = models.DateField(null=True, blank=True)
    change_note = models.TextField(blank=True)
    # It plays exactly like its parent, so their playtests count together.
    wording_only = models.BooleanField(default=False)
    # The one measure that it means to move, named before it was played.
    target_measure = models.CharField(max_length=60, blank=True)
    # A draft that is to fill in the empty parts of its parent, rather than to follow it.
    fills_parent = models.BooleanField(default=False)
    # Entered after the fact, so a part that is empty may only be unknown.
    is_past = models.BooleanField(default=False)
    # Marks the latest version, and those before it that would be the latest if it went.
    is_main = models.BooleanField(default=False)
    # Why it can no longer be reopened. It stays, even if the playtest or the link goes.
    seal = models.CharField(max_length=20, choices=Seal, blank=True)
    edited_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "game",
                "label_key",
                condition=models.Q(binned_at=None) & ~models.Q(label_key=""),
                name="one_label_per_game",
            )
        ]

    def __str__(self) -> str:
        return f"Draft {self.label}".strip() if self.is_draft else self.label

    def get_absolute_url(self) -> str:
        return reverse("version", args=[self.game.slug, self.ref])

    @property
    def ref(self) -> str:
        """What addresses and commands call it. `lookup.find_version` reads this."""
        return self.label or str(self.uuid)

    @property
    def name_in_list(self) -> str:
        """Tells apart the drafts of several branches."""
        if self.label or not self.parent:
            return str(self)
        return f"Draft {'filling in' if self.fills_parent else 'after'} {self.parent}"

    @property
    def content(self) -> Content:
        return self.stored_content.read()


class VersionContent(models.Model):
    """Apart from `Version`, so that lists of versions and playtests do not load rulebooks."""

    version = models.OneToOneField(
        Version, models.CASCADE, primary_key=True, related_name="stored_content"
    )
    # `Content` as JSON. Text, because PostgreSQL's JSON type would reorder the cells.
    document = models.TextField(default="{}")

    _decoded: tuple[str, Content] | None = None

    def __str__(self) -> str:
        return f"Content of {self.version}"

    def read(self) -> Content:
        if not self._decoded or self._decoded[0] is not self.document:
            self._decoded = self.document, msgspec.json.decode(self.document, type=Content)
        return self._decoded[1]


class FormerLabel(models.Model):
    """Keeps a bookmarked or printed address working after its label is corrected."""

    version = models.ForeignKey(Version, models.CASCADE, related_name="former_labels")
    label_key = models.TextField()

    def __str__(self) -> str:
        return self.label_key
