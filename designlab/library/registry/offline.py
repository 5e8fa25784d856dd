"""Marks for offline use, and receipts for what devices have sent."""

from designlab.library.registry.declaration import Declaration
from designlab.library.registry.usual import CODE
from designlab.offline.models import Delivery, OfflineMark

DECLARED = [
    Declaration(
        OfflineMark, binned_with="membership__game", export="It is one account's own setting."
    ),
    Declaration(
        Delivery,
        export="It is for the devices that use this site.",
        uses={"sent_to address": CODE},
    ),
]
