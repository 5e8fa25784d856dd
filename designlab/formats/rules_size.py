import re
import zipfile

from designlab import limits
from designlab.errors import Refusal

RULES_TOO_LONG = (
    f"The rules are longer than the limit of {limits.RULES_BYTES // limits.MEGABYTE} MB."
)
_XML = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*+<")


def check_rules_size(text: str) -> None:
    if len(text.encode(errors="replace")) > limits.RULES_BYTES:
        raise Refusal(RULES_TOO_LONG)


def check_document_markup(archive: zipfile.ZipFile) -> None:
    """The converters hold every tag in memory, at hundreds of bytes each."""
    tags = size = 0
    for part in filter(_XML.match, map(archive.read, archive.namelist())):
        tags, size = tags + part.count(b"<"), size + len(part)
        if tags > limits.DOCUMENT_TAGS or size > limits.UPLOAD_BYTES:
            raise Refusal(
                f"This document is too long or intricate: the limit is {limits.DOCUMENT_TAGS:,} "
                f"tags in {limits.UPLOAD_BYTES // limits.MEGABYTE} MB. Save it as plain text."
            )
        # No word processor writes one, and entities can expand without end.
        if b"<!ENTITY" in part.replace(b"\0", b""):
            raise zipfile.BadZipFile("It declares an entity.")
