from django.http import FileResponse, Http404, HttpRequest
from django.views.decorators.http import require_safe

from designlab.designs.attachments import file_path
from designlab.designs.models import Attachment
from designlab.web import access
from designlab.web.downloads import offer_as_file


@require_safe
def attachment(request: HttpRequest, slug: str, key: str) -> FileResponse:
    game = access.game_for(request, slug, access.Level.READER)
    return send_attachment(access.attachment_for(request, game, key))


def send_attachment(attachment: Attachment) -> FileResponse:
    """Only pictures, which Pillow has redrawn, show in the page. Anything else downloads."""
    try:
        file = file_path(attachment.key).open("rb")
    except FileNotFoundError as error:
        raise Http404 from error
    if attachment.is_picture:
        response = FileResponse(file)
    else:
        response = FileResponse(file, content_type="application/octet-stream")
        offer_as_file(response, attachment.name)
    response["Cache-Control"] = "private, max-age=86400"
    return response
