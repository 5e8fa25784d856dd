import msgspec

from designlab.simulations.balance_reports import name_of
from designlab.simulations.finding import snapshot_of
from designlab.simulations.models import BalanceRun
from designlab.simulations.studies.balance import Study
from designlab.simulations.studies.knobs import knobs_of
from designlab.stats.balance.tuning import Aim
from games.balance.evidence import Evidence
from tests.simulations.lopsided import lopsided
from tests.web.access.classes import EDITORS, TEAM, Route

ROUTES = {
    "balance": Route(TEAM),
    "balance_of": Route(TEAM),
    "play_balance": Route(EDITORS),
    "balance_example": Route(TEAM),
    "new_tune": Route(EDITORS),
    "tune": Route(TEAM),
    "play_tune": Route(EDITORS),
    "take_tune": Route(EDITORS),
    "balance_changes": Route(TEAM),
    "play_balances": Route(EDITORS),
}


def examples_in(evidence):
    return [one for tally in evidence.tallies.values() for one in tally.examples.values()]


def furnish(world):
    evidence = Study(lopsided(), 2).bench("walk").play_until(Evidence(), examples_in)
    same = {"version": world.draft, "snapshot": snapshot_of(lopsided()), "players": 2}
    report = BalanceRun.objects.create(**same, evidence=msgspec.json.encode(evidence).decode())
    tune = BalanceRun.objects.create(
        **same,
        title=world.playtest.notes,
        knob=knobs_of(lopsided())[0].key,
        aim=msgspec.json.encode(Aim("seats")).decode(),
    )
    example = name_of(examples_in(evidence)[0])
    return {"report_id": report.pk, "example": example, "tune_id": tune.pk}
