"""What the journal's partials need when other pages include them."""

from django import template
from django.http import HttpRequest

from designlab.accounts.models import User
from designlab.designs.games import games_edited_by
from designlab.designs.models import Game, Version
from designlab.journal import evidence, notes, problems
from designlab.journal.models import Problem

register = template.Library()

register.simple_tag(evidence.lines_at)
register.simple_tag(problems.verdicts_due)


@register.simple_tag
def open_problems(game: Game) -> list[Problem]:
    return list(problems.unsolved_problems(game).reverse())


@register.simple_tag
def problems_to_try(request: HttpRequest, version: Version) -> list[tuple[Problem, bool, bool]]:
    """Each unsolved problem, whether it is ticked, and whether it was when the page opened."""
    ticked = before = [str(pk) for pk in version.attempts.values_list("problem", flat=True)]
    if "tries_to_fix" in request.POST:
        ticked, before = request.POST.getlist("tries_to_fix"), request.POST.getlist("tried_before")
    return [(p, str(p.pk) in ticked, str(p.pk) in before) for p in open_problems(version.game)]


@register.simple_tag
def games_to_file_under(user: User) -> list[Game]:
    return list(games_edited_by(user))


@register.simple_tag
def unfiled_count(user: User) -> int:
    return notes.unfiled_notes(user).count()
