"""What tells apart two rows of one day that are otherwise alike."""

import re

# The last column of Designlab's own CSV files.
FINGERPRINT = "Row fingerprint"


def time_in(timestamp: str) -> str:
    """Minutes and seconds, which time zones leave alone. Empty if a spreadsheet rounded them."""
    found = re.search(r"\d:(\d\d:(?!00)\d\d)", timestamp)
    return found[1] if found else ""
