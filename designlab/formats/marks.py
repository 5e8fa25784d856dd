"""What tells apart two rows of one day that are otherwise alike."""

import re

from designlab.formats.dates import time_of_day

# The last column of Designlab's own CSV files.
FINGERPRINT = "Row fingerprint"


def time_in(timestamp: str) -> str:
    """Minutes and seconds, which time zones leave alone. Empty if a spreadsheet rounded them."""
    found = re.search(r"\d[:.](\d\d)[:.](?!00)(\d\d)", time_of_day(timestamp))
    return f"{found[1]}:{found[2]}" if found else ""
