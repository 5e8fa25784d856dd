from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from designlab.designs.attachments import card_sized_copy, file_path
from designlab.designs.models import Attachment
from designlab.pitch.covers import ART_PIXELS, PHOTO_PIXELS, small_copy
from designlab.web import access
from designlab.web.downloads import offer_as_file


@require_safe
def attachment(request: HttpRequest, slug: str, key: str) -> HttpResponseBase:
    if shown := access.picture_for_blind_host(request, slug, key):
        return send_as_asked(request, shown)
    game = access.game_for(request, slug, access.Level.READER)
    return send_as_asked(request, access.attachment_for(request, game, key))


@require_safe
def cover_picture(request: HttpRequest, slug: str, key: str) -> HttpResponse:
    game = access.game_for(request, slug, access.Level.READER)
    return send_small_copy(access.cover_picture_for(request, game, key))


def send_small_copy(picture: Attachment) -> HttpResponse:
    if not (picture.is_picture and file_path(picture.key).exists()):
        raise Http404
    data = small_copy(picture.key, PHOTO_PIXELS if picture.is_cover else ART_PIXELS)
    return HttpResponse(data, "image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


def send_as_asked(request: HttpRequest, attachment: Attachment) -> HttpResponseBase:
    """The cards at a table ask for `?small`: a stored picture can be megabytes."""
    if "small" in request.GET and attachment.is_picture and file_path(attachment.key).exists():
        headers = {"Cache-Control": "private, max-age=86400"}
        return HttpResponse(card_sized_copy(attachment.key), "image/webp", headers=headers)
    return send_attachment(attachment)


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
