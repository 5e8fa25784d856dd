"""Zips from outside, measured before any library is let loose on them."""

import copy
import io
import sys
import zipfile
import zlib

from designlab import limits
from designlab.errors import Refusal

ZIP_START = b"PK\x03\x04"
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError)


def open_archive(data: bytes, what: str) -> zipfile.ZipFile:
    """`what` begins a sentence, as "A workbook" does. A broken zip raises one of `DAMAGE`."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        most = limits.UNPACKED_BYTES // limits.MEGABYTE
        raise Refusal(f"{what} can be at most {most} MB once unpacked.")
    for member in archive.infolist():
        # Other methods cannot be unpacked a piece at a time.
        if member.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise Refusal(f"{what} must be an ordinary zip, but this one is packed another way.")
        _check_claimed_size(archive, member)
    return archive


def _check_claimed_size(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> None:
    unbounded = copy.copy(member)
    unbounded.file_size = sys.maxsize
    with archive.open(unbounded) as file:
        left = member.file_size
        while piece := file.read(limits.MEGABYTE):
            if (left := left - len(piece)) < 0:
                raise zipfile.BadZipFile(f"{member.filename} is larger than it claims to be.")
