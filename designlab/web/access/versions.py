"""Versions, and the files that are made from them or shown by them."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designlab.designs.binning import outside_bin
from designlab.designs.lookup import find_binned_version, find_version
from designlab.designs.models import Attachment, Game, Version, VersionContent
from designlab.designs.versions.history import latest_version, newest_draft, versions_of
from designlab.errors import Refusal
from designlab.printing.models import PrintJob
from designlab.web.access.games import game_for
from designlab.web.access.levels import Level, level_of


def version_for(request: HttpRequest, game: Game, ref: str, *, or_binned: bool = False) -> Version:
    """Only an editor finds one in the bin, or is told why a post to it did nothing."""
    version = find_version(game, ref)
    may_look = or_binned or request.method == "POST"
    if not version and may_look and level_of(request, game) >= Level.EDITOR:
        version = find_binned_version(game, ref)
        if version and not or_binned:
            raise Refusal(f"{version.name_in_list} is in the bin. Restore it, then try again.")
    if not version or (version.is_draft and level_of(request, game) < Level.VIEWER):
        raise Http404
    return version


def versions_for(request: HttpRequest, game: Game) -> list[Version]:
    return versions_of(game, drafts=level_of(request, game) >= Level.VIEWER)


def default_version(request: HttpRequest, game: Game) -> Version | None:
    """What the Rules and Cards tabs open: the team's draft, or else the latest version."""
    draft = newest_draft(game) if level_of(request, game) >= Level.VIEWER else None
    return draft or latest_version(game)


def print_job_for(request: HttpRequest, slug: str, token: str) -> PrintJob:
    """Outside the team, only one that is made from published versions."""
    game = game_for(request, slug, Level.READER)
    job = get_object_or_404(PrintJob, outside_bin(PrintJob), token=token, version__game=game)
    has_draft = job.version.is_draft or (job.since and job.since.is_draft)
    if has_draft and level_of(request, game) < Level.VIEWER:
        raise Http404
    return job


def print_job_by_token(token: str) -> PrintJob:
    jobs = PrintJob.objects.filter(outside_bin(PrintJob, across_games=True))
    return get_object_or_404(jobs, token=token, state=PrintJob.State.DONE)


def attachment_for(request: HttpRequest, game: Game, key: str) -> Attachment:
    """Outside the team, only a file that a published version shows."""
    if level_of(request, game) < Level.VIEWER:
        published = game.versions.filter(is_draft=False)
        if not VersionContent.objects.filter(
            version__in=published, document__contains=key
        ).exists():
            raise Http404
    return _attachment(game, key)


def attachment_shown_by(version: Version, key: str) -> Attachment:
    """For the holder of a seat or feedback link, who may read this one version."""
    if key not in version.stored_content.document:
        raise Http404
    return _attachment(version.game, key)


def _attachment(game: Game, key: str) -> Attachment:
    if attachment := game.attachments.filter(key=key).first():
        return attachment
    raise Http404
