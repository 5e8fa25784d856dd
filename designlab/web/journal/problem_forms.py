from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from designlab import limits
from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Version
from designlab.designs.versions.history import latest_of, versions_of
from designlab.journal.evidence import Source, field_for
from designlab.journal.models import Attempt, Evidence, Problem
from designlab.journal.problems import TITLE_CHARACTERS
from designlab.journal.stories import Part, parts_of
from designlab.playtests.models import Answer, Response
from designlab.web.edits import EditForm
from designlab.web.forms import LongText, VersionChoice, versions_to_offer

# More than this would make the page slow and the list useless.
MOST_PARTS = 1000
RECENT_PLAYTESTS = 50


@dataclass
class Cited:
    source: Source
    entry: int | None

    @property
    def preview(self) -> Evidence:
        return Evidence(entry=self.entry, **{field_for(self.source): self.source})


def cited_in(request: HttpRequest, game: Game) -> Cited | None:
    """The `answer`, `note`, or `playtest` and `entry`, that the address or the form names."""

    def number(name: str) -> int | None:
        text = request.GET.get(name) or request.POST.get(name)
        if text and not (text.isdecimal() and len(text) < 19):
            raise Http404
        return int(text) if text else None

    if (pk := number("answer")) is not None:
        responses = game.responses.filter(outside_bin(Response))
        return Cited(get_object_or_404(Answer, pk=pk, response__in=responses), None)
    if (pk := number("note")) is not None:
        return Cited(get_object_or_404(game.notes, pk=pk), None)
    if (pk := number("playtest")) is None:
        return None
    if (number("entry") or 0) > limits.TABLE_ENTRIES:
        raise Http404
    return Cited(get_object_or_404(game.playtests, pk=pk), number("entry"))


class ProblemForm(forms.Form):
    title = forms.CharField(
        label="What is the problem?", required=False, max_length=TITLE_CHARACTERS
    )
    text = LongText(label="More about it (optional)")

    def __init__(self, data: Any, game: Game, part: Part | None = None, **initial: Any) -> None:
        super().__init__(data, initial=initial | {"part": part and f"{part.kind} {part.key}"})
        if not (versions := versions_to_offer(game, initial.get("version"))):
            return
        self.fields["version"] = VersionChoice(versions, blank="Not sure", label="Seen in version")
        if parts := _parts([initial.get("version"), latest_of(versions), versions[-1]], part):
            self.fields["part"] = forms.ChoiceField(
                label="The part that it concerns",
                required=False,
                help_text="Its page will show what each fix did to that part.",
                choices=[("", "No one part"), *_grouped(parts)],
            )

    def details(self) -> dict[str, Any]:
        details = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        if "part" in details:
            kind, _, key = details.pop("part").partition(" ")
            details |= {f"{each}_key": key if each == kind else "" for each in ("section", "card")}
        return details


class EditProblemForm(EditForm, ProblemForm):
    pass


def _parts(versions: list[Version | None], chosen: Part | None) -> list[Part]:
    parts = {p.key: p for version in dict.fromkeys(versions) if version for p in parts_of(version)}
    offered = list(parts.values())[:MOST_PARTS]
    return [*offered, chosen] if chosen and chosen not in offered else offered


def _grouped(parts: list[Part]) -> list[tuple[str, list[tuple[str, str]]]]:
    groups = (
        (title, [(f"{kind} {part.key}", part.name) for part in parts if part.kind == kind])
        for kind, title in (("section", "Rules"), ("card", "Cards"))
    )
    return [group for group in groups if group[1]]


class EvidenceForm(forms.Form):
    remark = LongText(label="What did you see?")

    def __init__(self, data: Any, game: Game) -> None:
        super().__init__(data)
        playtests = game.playtests.select_related("version").order_by("-pk")[:RECENT_PLAYTESTS]
        if choices := [(playtest.pk, str(playtest)) for playtest in playtests]:
            # `cited_in` reads it, so that any playtest of the game is allowed.
            self.fields["playtest"] = forms.CharField(
                label="In which playtest?",
                required=False,
                widget=forms.Select(choices=[("", "None: keep it as a note"), *choices]),
            )


class AttemptForm(forms.Form):
    change = LongText(
        label="What does it do about this?",
        rows=2,
        help_text="Leave it empty to use the version's change note.",
    )

    def __init__(self, data: Any, problem: Problem) -> None:
        super().__init__(data)
        versions = [v for v in versions_of(problem.game, drafts=True) if not v.fills_parent]
        field = self.fields["version"] = VersionChoice(versions, blank="The next version")
        # If the newest version has the problem, or has had its try, the fix is yet to come.
        spent = {problem.version_id, *problem.attempts.values_list("version", flat=True)}
        latest = latest_of(versions)
        newest = next((v for v in versions if v.is_draft and v.parent == latest), latest)
        if newest and newest.pk not in spent:
            field.initial = newest
        self.order_fields(["version"])


class VerdictForm(EditForm):
    verdict = forms.ChoiceField(
        choices=[*Attempt.Verdict.choices, ("", "Too soon to say")],
        widget=forms.RadioSelect,
        required=False,
    )
    result = LongText(label="What happened? (optional)", rows=2)
