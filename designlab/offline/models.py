from django.db import models

from designlab.designs.models import Membership


class OfflineMark(models.Model):
    """This member's devices keep a copy of the game. It ends with their place on the team."""

    membership = models.OneToOneField(Membership, models.CASCADE, related_name="offline_mark")

    def __str__(self) -> str:
        return f"Offline mark of {self.membership}"


class Delivery(models.Model):
    """An entry from a device's outbox has been saved. It may ask again at any time, so it stays."""

    entry = models.UUIDField(unique=True)
    sent_to = models.CharField(max_length=200)
    # Where its form led on to.
    address = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["sent_to", "created_at"], name="deliveries_by_hour")]

    def __str__(self) -> str:
        return f"Delivery of {self.entry}"
