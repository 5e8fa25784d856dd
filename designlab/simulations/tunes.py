"""Stored tunes, and putting the value that one found in the draft."""

from typing import NamedTuple

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from designlab import limits
from designlab.designs.models import Game, Version
from designlab.designs.versions.drafts import (
    draft_from,
    draft_waiting_after,
    edit_draft,
    lock_history,
)
from designlab.designs.versions.publishing import suggest_change_note
from designlab.errors import Refusal
from designlab.simulations.balance_runs import (
    IS_REPORT,
    State,
    add_run,
    carry_on,
    fingerprint_of,
    runs_of,
)
from designlab.simulations.models import BalanceRun
from designlab.simulations.starting import plugin_for_bots
from designlab.simulations.studies.knobs import Knob, knob_in, with_knob
from designlab.simulations.studies.tuning import Tuning
from designlab.stats.balance.tuning import Aim, TuningEvidence
from designlab.stats.wording import percent, short_number


class TargetDraft(NamedTuple):
    """The draft that a value would go in or, until there is one, the version it would follow."""

    version: Version
    # As it stands there. None if it is gone, or no longer a number.
    knob: Knob | None
    # Whether anything else that bots read differs from what they played.
    has_other_changes: bool


def tunes_of(game: Game) -> QuerySet[BalanceRun]:
    return runs_of(game).exclude(IS_REPORT).select_related("version__game")


@transaction.atomic
def start_tune(version: Version, players: int, key: str, aim: Aim) -> BalanceRun:
    """Asking for one that is under way gives that one."""
    plugin_for_bots(version)
    lock_history(version.game)
    if not (knob := knob_in(version.content, key)):
        raise Refusal(f"{version} no longer has that number.", field="knob")
    Tuning(version.content, knob, aim, players)
    asked = {"players": players, "knob": key, "aim": msgspec.json.encode(aim).decode()}
    alike = tunes_of(version.game).filter(
        version=version, fingerprint=fingerprint_of(version.content), **asked
    )
    if under_way := alike.filter(state__in=(State.PLAYING, State.STOPPED)).first():
        carry_on(under_way)
        return under_way
    asked |= {"title": f"{knob.label}, for {_in_words(aim)}", "looked_at": timezone.now()}
    return add_run(version, kind=~IS_REPORT, most=limits.TUNES, **asked)


def _in_words(aim: Aim) -> str:
    if aim.kind == "length":
        return f"a length of {short_number(aim.target)} {aim.unit}"
    return f"a win rate of {percent(aim.target)}" if aim.kind == "win_rate" else "even seats"


def aim_of(tune: BalanceRun) -> Aim:
    return msgspec.json.decode(tune.aim, type=Aim)


def tuned_knob(tune: BalanceRun) -> Knob:
    """With the value that it had at the start."""
    if knob := knob_in(tune.content, tune.knob):
        return knob
    raise Refusal("The referee no longer reads the number that this tuned.")


def tuning_of(tune: BalanceRun) -> Tuning:
    return Tuning(tune.content, tuned_knob(tune), aim_of(tune), tune.players)


def tuning_evidence_in(tune: BalanceRun) -> TuningEvidence:
    return msgspec.json.decode(tune.evidence, type=TuningEvidence)


def version_that_took(tune: BalanceRun) -> Version | None:
    taken = tune.taken_into
    return taken if taken and not taken.binned_at else None


def destination_of(tune: BalanceRun) -> TargetDraft:
    version = tune.version
    if not version.is_draft:
        version = draft_waiting_after(version) or version
    content = version.content
    if knob := knob_in(content, tune.knob):
        content = with_knob(content, knob, tuned_knob(tune).value)
    return TargetDraft(version, knob, fingerprint_of(content) != tune.fingerprint)


@transaction.atomic
def put_in_draft(tune: BalanceRun, value: str, reason: str, *, replacing: str) -> Version:
    """`replacing` is the value that its user was told it would replace. Safe to repeat."""
    lock_history(tune.version.game)
    tune = tunes_of(tune.version.game).get(pk=tune.pk)
    if taken := version_that_took(tune):
        return taken
    target, knob, _ = destination_of(tune)
    if not knob:
        raise Refusal(f"{target} no longer has “{tuned_knob(tune).label}” as a number.")
    if knob.value not in (replacing, value):
        raise Refusal(f"Nothing was changed: someone has just made “{knob.label}” {knob.value}.")
    if target.is_draft or knob.value != value:
        target = draft_from(target)
        note = "\n\n".join(filter(None, [suggest_change_note(target), reason]))
        if len(note) > limits.TEXT_CHARACTERS:
            raise Refusal("The draft's change note has no room for the reason. Shorten it first.")
        edit_draft(target, lambda content: with_knob(content, knob, value))
        target.change_note = note
        target.save(update_fields=["change_note"])
    tune.taken_into = target
    tune.save(update_fields=["taken_into"])
    return target
