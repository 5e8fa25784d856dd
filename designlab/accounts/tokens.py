import secrets


def new_token() -> str:
    """The secret in a link: 128 bits, which still makes a QR code that scans across a table."""
    return secrets.token_urlsafe(16)
