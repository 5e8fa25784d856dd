"""Receipts for the entries that devices have sent."""

import datetime
from uuid import UUID

from django.utils import timezone

from designlab.offline.models import Delivery


def record_delivery(entry: UUID, sent_to: str, address: str) -> None:
    """Call it in the transaction that saves the entry, so that neither exists without the other."""
    Delivery.objects.create(entry=entry, sent_to=sent_to, address=address)


def delivered_address(entry: UUID) -> str:
    return Delivery.objects.filter(entry=entry).values_list("address", flat=True).first() or ""


def deliveries_this_hour(sent_to: str) -> int:
    hour_ago = timezone.now() - datetime.timedelta(hours=1)
    return Delivery.objects.filter(sent_to=sent_to, created_at__gt=hour_ago).count()
