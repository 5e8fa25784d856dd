"""A Word document as HTML and pictures."""

import io
from typing import Any

import mammoth

from designlab import limits
from designlab.errors import Refusal

_STYLES = """
p[style-name='Title'] => h1:fresh
p[style-name='Quote'] => blockquote > p:fresh
p[style-name='Intense Quote'] => blockquote > p:fresh
p[style-name='List Bullet'] => ul > li:fresh
p[style-name='List Bullet 2'] => ul|ol > li > ul > li:fresh
p[style-name='List Number 2'] => ul|ol > li > ol > li:fresh
p[style-name^='toc '] => !
p[style-name='TOC Heading'] => !
"""
_MARKS = {
    (b"<w:ins ", b"<w:del "): "Tracked changes were read as if they had all been accepted.",
    (b"<w:commentReference ",): "Comments were left out.",
    (b'w:val="TOC1"',): "The table of contents was left out: the rules page makes its own.",
    (b"<m:oMath",): "Equations were left out.",
}
_DAMAGED = "This Word file is damaged. Open it in a word processor and save it again as .docx."


def read_docx(data: bytes, body: bytes) -> tuple[str, tuple[str, ...], dict[str, bytes]]:
    """`body` is the XML of its text."""
    pictures: dict[str, bytes] = {}

    def keep_picture(image: Any) -> dict[str, str]:
        address = f"document-picture-{len(pictures) + 1}"
        with image.open() as file:
            pictures[address] = file.read()
        # One picture can be shown any number of times.
        size = sum(map(len, pictures.values()))
        if len(pictures) > limits.DOCUMENT_PICTURES or size > limits.UNPACKED_BYTES:
            raise Refusal(
                f"A document can show at most {limits.DOCUMENT_PICTURES} pictures, "
                f"of {limits.UNPACKED_BYTES // limits.MEGABYTE} MB in all."
            )
        return {"src": address}

    try:
        html = mammoth.convert_to_html(
            io.BytesIO(data),
            style_map=_STYLES,
            include_embedded_style_map=False,
            convert_image=mammoth.images.img_element(keep_picture),
        ).value
    except Refusal:
        raise
    except Exception as error:  # The zip and XML readers raise many kinds, none of them ours.
        raise Refusal(_DAMAGED) from error
    notices = (notice for marks, notice in _MARKS.items() if any(mark in body for mark in marks))
    return html, tuple(notices), pictures
