"""The host's view of the backups. One holds every account's games, so nobody else may have it."""

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from designlab.library.backup import folders
from designlab.library.backup.automatic import newest_backup
from designlab.library.backup.writing import backup_to_download
from designlab.web import access


@login_required
@require_safe
def page(request: HttpRequest) -> HttpResponse:
    access.require_site_host(request, to="see its backups")
    made = [newest.made_at for folder in folders.folders() if (newest := newest_backup(folder))]
    context = {
        "folder": folders.folders()[0],
        "is_beside_the_site": folders.folders()[0] == folders.own_folder(),
        "made_at": max(made, default=None),
        "trouble": folders.trouble(),
    }
    return render(request, "library/backups.html", context)


@never_cache
@login_required
@require_safe
def download(request: HttpRequest) -> FileResponse:
    access.require_site_host(request, to="see its backups")
    name = f"designlab-{timezone.localtime():%Y-%m-%d-%H%M}.zip"
    return FileResponse(backup_to_download(), as_attachment=True, filename=name)
