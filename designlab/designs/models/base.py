from typing import ClassVar, Self, TypeVar
from uuid import uuid4

from django.db import models
from django.utils import timezone

M = TypeVar("M", bound=models.Model)


class Record(models.Model):
    """Something that exports name by its UUID."""

    uuid = models.UUIDField(default=uuid4, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        abstract = True


class OutsideTheBin(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(binned_at=None)


class Binnable(Record):
    """Deleting sets `binned_at`. `objects` and related managers then leave the row out.

    Joins do not, and nor is a row left out for what it belongs to: see `binning.outside_bin`.
    """

    binned_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects: ClassVar[OutsideTheBin[Self]] = OutsideTheBin()
    with_binned: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    def move_to_bin(self) -> None:
        self.binned_at = timezone.now()
        self.save(update_fields=["binned_at"])

    def restore(self) -> None:
        self.binned_at = None
        self.save(update_fields=["binned_at"])
