"""Opening problems, naming the versions that try to fix them, and judging those."""

import re
from collections import Counter
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.text import Truncator

from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import versions_of
from designlab.errors import Refusal
from designlab.journal.evidence import Source, add_evidence, version_of, words_of
from designlab.journal.models import Attempt, Problem
from designlab.playtests.log.progress import tested_versions
from designlab.playtests.models import Answer, Playtest

TITLE_CHARACTERS = 200


@transaction.atomic
def open_problem(
    game: Game,
    title: str = "",
    *,
    source: Source | None = None,
    entry: int | None = None,
    **details: Any,
) -> Problem:
    """Given a source, that is its first evidence, and supplies what else is left out."""
    problem = Problem(game=game, version=version_of(source) if source else None)
    edit_problem(problem, title=title or (suggest_title(source) if source else ""), **details)
    if source:
        add_evidence(problem, source, entry=entry)
    return problem


def edit_problem(problem: Problem, **details: Any) -> None:
    if details.get("text", problem.text) != problem.text:
        problem.origin = ""
    for name, value in details.items():
        setattr(problem, name, value)
    problem.title = " ".join(problem.title.split())
    if not 1 <= len(problem.title) <= TITLE_CHARACTERS:
        raise Refusal(
            f"Say what the problem is, in at most {TITLE_CHARACTERS} characters.", field="title"
        )
    if problem.status not in Problem.Status.values:
        raise Refusal("A problem is open, back again, fixed or dropped.", field="status")
    _check_version(problem, problem.version)
    problem.save()


def suggest_title(source: Source) -> str:
    sentence = re.split(r"(?<=[.!?])\s|\n", words_of(source).strip())[0].removesuffix(".")
    if not sentence and isinstance(source, Answer):
        sentence = source.asked.title
    return Truncator(sentence).chars(90) or f"Seen in: {source}"


def name_attempt(problem: Problem, version: Version, change: str = "") -> Attempt:
    _check_version(problem, version)
    if version.fills_parent:
        raise Refusal("That draft only fills in an old version.", field="version")
    attempt, _ = problem.attempts.get_or_create(version=version)
    if change:
        attempt.change, attempt.origin = change, ""
        attempt.save(update_fields=["change", "origin"])
    return attempt


@transaction.atomic
def set_problems_tried(version: Version, problem_ids: Collection[int]) -> None:
    """Among the unsolved problems, the version tries to fix just these. Verdicts are kept."""
    unsolved = unsolved_problems(version.game)
    version.attempts.filter(problem__in=unsolved.exclude(pk__in=problem_ids), verdict="").delete()
    for problem in unsolved.filter(pk__in=problem_ids):
        name_attempt(problem, version)


@transaction.atomic
def give_verdict(attempt: Attempt, verdict: str, result: str = "") -> None:
    """The problem is fixed by the verdict "fixed", and open again if that is taken back."""
    if verdict not in ["", *Attempt.Verdict.values]:
        raise Refusal("Choose one of the verdicts.", field="verdict")
    problem, was = attempt.problem, attempt.verdict
    if result != attempt.result:
        attempt.origin = ""
    attempt.verdict, attempt.result = verdict, result
    attempt.save(update_fields=["verdict", "result", "origin"])
    if verdict == Attempt.Verdict.FIXED != was:
        edit_problem(problem, status=Problem.Status.FIXED)
    elif (
        was == Attempt.Verdict.FIXED
        and problem.status == Problem.Status.FIXED
        and not problem.attempts.filter(verdict=Attempt.Verdict.FIXED).exists()
    ):
        edit_problem(problem, status=Problem.Status.OPEN)


@transaction.atomic
def withdraw_attempt(attempt: Attempt) -> None:
    give_verdict(attempt, "")
    attempt.delete()


def unsolved_problems(game: Game) -> QuerySet[Problem]:
    return game.problems.filter(status__in=Problem.UNSOLVED).order_by("pk")


def attempts_in(game: Game) -> QuerySet[Attempt]:
    attempts = Attempt.objects.filter(outside_bin(Attempt), problem__game=game)
    return attempts.select_related("problem", "version").order_by("pk")


def verdicts_due(game: Game) -> list[Attempt]:
    """Attempts at unsolved problems, by versions that have now been played."""
    waiting = list(attempts_in(game).filter(verdict="", problem__status__in=Problem.UNSOLVED))
    if not waiting:
        return []
    over = game.playtests.exclude(state=Playtest.State.PLAYING)
    played = tested_versions(versions_of(game), Counter(over.values_list("version", flat=True)))
    return [attempt for attempt in waiting if attempt.version in played]


def _check_version(problem: Problem, version: Version | None) -> None:
    if version and version.game_id != problem.game_id:
        raise Refusal(f"{version} is not a version of {problem.game}.", field="version")
