from zipfile import ZipFile

from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from designlab.printing import jobs, online_decks
from designlab.printing.models import PrintJob
from designlab.web import access
from designlab.web.access import Level


@require_safe
def job(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    jobs.give_up_on_lost_jobs()
    found = access.print_job_for(request, slug, token)
    context = {
        "game": found.version.game,
        "version": found.version,
        "job": found,
        "order": jobs.order_of(found),
        "days_online": online_decks.ONLINE_FOR.days,
        "is_online": online_decks.is_online(found),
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


@require_POST
def take_offline(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    access.game_for(request, slug, Level.EDITOR)
    found = access.print_job_for(request, slug, token)
    online_decks.take_offline(found)
    messages.success(request, "That deck’s addresses no longer work.")
    return redirect("print", slug, found.version.ref)


@never_cache
@require_safe
def deck_image(request: HttpRequest, token: str, name: str) -> HttpResponse:
    """Tabletop Simulator loads these for every player, and cannot sign in."""
    found = access.print_job_by_token(token)
    if not online_decks.is_online(found) or not name.endswith(".jpg"):
        raise Http404
    try:
        with ZipFile(jobs.path_of(found)) as archive:
            return HttpResponse(archive.read(name), content_type="image/jpeg")
    except (FileNotFoundError, KeyError) as error:
        raise Http404 from error
