"""An OpenDocument text as HTML and pictures."""

import io
import re
import threading
import zipfile

from odfdo import Document

from designlab import limits
from designlab.errors import Refusal
from designlab.formats.markdown_parser import markdown_parser

_DAMAGED = "This OpenDocument file is damaged or locked with a password. Save it again without one."
_LEFT_OUT = {
    "text:tracked-changes": "Tracked changes were read as if they had all been accepted.",
    "office:annotation": "Comments were left out.",
    "text:table-of-content": "The table of contents was left out: the rules page makes its own.",
}
# odfdo keeps the document that it is converting in a global.
_converting = threading.Lock()


def read_odt(data: bytes) -> tuple[str, tuple[str, ...], dict[str, bytes]]:
    try:
        document, notices = Document(io.BytesIO(data)), []
        for tag, notice in _LEFT_OUT.items():
            for element in (found := document.body.get_elements(f"descendant::{tag}")):
                element.delete()
            notices += [notice] * bool(found)
        with _converting:
            markdown = str(document.to_markdown())
    except Exception as error:  # The zip and XML readers raise many kinds, none of them ours.
        raise Refusal(_DAMAGED) from error
    archive = zipfile.ZipFile(io.BytesIO(data))
    shown = set(re.findall(r"\]\((\S+)\)", markdown)) & set(archive.namelist())
    if len(shown) > limits.DOCUMENT_PICTURES:
        raise Refusal(f"A document can show at most {limits.DOCUMENT_PICTURES} pictures.")
    # Its Markdown escapes every hyphen and underscore, which nobody would want to edit.
    html = markdown_parser("js-default").render(markdown).replace("&lt;br&gt;", "<br>")
    return html, tuple(notices), {name: archive.read(name) for name in sorted(shown)}
