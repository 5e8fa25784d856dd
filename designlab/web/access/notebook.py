"""What only a team reads: playtests, testers, problems and notes."""

from typing import TypeVar

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designlab.designs.models import Binnable, Game
from designlab.errors import Refusal
from designlab.journal.models import Attempt, Evidence, Note, Problem
from designlab.playtests.models import Playtest, Tester
from designlab.playtests.testers.register import testers_of
from designlab.web.access.accounts import signed_in
from designlab.web.access.games import game_for
from designlab.web.access.levels import Level, require

Item = TypeVar("Item", bound=Binnable)
Part = TypeVar("Part", Attempt, Evidence)


def playtest_for(request: HttpRequest, slug: str, playtest_id: int, need: Level) -> Playtest:
    game = game_for(request, slug, max(need, Level.VIEWER))
    playtests = Playtest.with_binned.filter(game=game).select_related("version")
    playtest = get_object_or_404(playtests, pk=playtest_id)
    playtest.game = game
    return _unless_binned(request, playtest, need)


def tester_for(request: HttpRequest, slug: str, tester_id: int, need: Level) -> tuple[Game, Tester]:
    """A team sees only those of its owner's testers who took part in this game."""
    game = game_for(request, slug, max(need, Level.VIEWER))
    return game, get_object_or_404(testers_of(game), pk=tester_id)


def problem_for(
    request: HttpRequest, slug: str, problem_id: int, need: Level, *, or_binned: bool = False
) -> Problem:
    game = game_for(request, slug, max(need, Level.VIEWER))
    problem = get_object_or_404(Problem.with_binned, game=game, pk=problem_id)
    problem.game = game
    return problem if or_binned else _unless_binned(request, problem, need)


def part_of(problem: Problem, model: type[Part], part_id: int) -> Part | None:
    """None for one that has been removed."""
    part = model.objects.filter(pk=part_id).first()
    if part and part.problem_id != problem.pk:
        raise Http404
    return part


def note_for(request: HttpRequest, note_id: int, need: Level, *, or_binned: bool = False) -> Note:
    """An unfiled note is its author's alone."""
    note = get_object_or_404(Note.with_binned, pk=note_id)
    if note.game:
        require(request, note.game, max(need, Level.VIEWER))
    elif note.author != signed_in(request):
        raise Http404
    return note if or_binned else _unless_binned(request, note, need)


def _unless_binned(request: HttpRequest, item: Item, need: Level) -> Item:
    """An editor is told why a post to it did nothing."""
    if not item.binned_at:
        return item
    if request.method == "POST" and need >= Level.EDITOR:
        raise Refusal(f"That {item._meta.verbose_name} is in the bin. Restore it, then try again.")
    raise Http404
