from zipfile import ZipFile

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from designlab.printshop import jobs
from designlab.printshop.models import PrintJob
from designlab.web import access


@require_safe
def job(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    jobs.give_up_on_lost_jobs()
    found = access.print_job_for(request, slug, token)
    context = {
        "game": found.version.game,
        "version": found.version,
        "job": found,
        "order": jobs.order_of(found),
        "days_kept": jobs.KEPT_FOR.days,
    }
    return render(request, "printing/job.html", context)


@require_safe
def download(request: HttpRequest, slug: str, token: str) -> FileResponse:
    return send_print(access.print_job_for(request, slug, token))


def send_print(found: PrintJob) -> FileResponse:
    if found.state != found.State.DONE:
        raise Http404
    try:
        file = jobs.path_of(found).open("rb")
    except FileNotFoundError as error:
        raise Http404 from error
    return FileResponse(file, as_attachment=True, filename=found.file_name)


@require_safe
def deck_image(request: HttpRequest, token: str, name: str) -> HttpResponse:
    """Tabletop Simulator loads these for every player, and cannot sign in."""
    found = access.print_job_by_token(token)
    if jobs.order_of(found).kind != "tabletop-simulator" or not name.endswith(".jpg"):
        raise Http404
    try:
        with ZipFile(jobs.path_of(found)) as archive:
            return HttpResponse(archive.read(name), content_type="image/jpeg")
    except (FileNotFoundError, KeyError) as error:
        raise Http404 from error
