import re

from django.http.response import HttpResponseBase
from django.utils.http import content_disposition_header

# What some system forbids in a name, and the marks that make its ending read backwards.
_UNSAFE = re.compile(r'[\\/:*?"<>|\x00-\x1f\x7f\u202a-\u202e\u2066-\u2069]')


def offer_as_file(response: HttpResponseBase, name: str) -> None:
    """Make the browser save it, under a name that may hold a user's text."""
    safe = " ".join(_UNSAFE.sub(" ", name).split()).strip(". ") or "file"
    response["Content-Disposition"] = content_disposition_header(True, safe) or ""
