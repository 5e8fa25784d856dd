import msgspec

from designlab.designs.content import Content
from designlab.simulations.models import Experiment, Simulation
from tests.web.access.classes import EDITORS, TEAM, Route

ROUTES = {
    "compare": Route(TEAM),
    "compare_bots": Route(TEAM),
    "simulate": Route(EDITORS),
    "trend": Route(TEAM),
    "simulate_versions": Route(EDITORS),
    "simulations": Route(TEAM),
    "start_experiment": Route(EDITORS),
    "experiment": Route(TEAM),
    "cancel_experiment": Route(EDITORS),
}


def furnish(world):
    experiment = Experiment.objects.create(version=world.draft, title=world.playtest.notes)
    snapshot = msgspec.json.encode(Content(referee="red-handed")).decode()
    Simulation.objects.create(
        experiment=experiment, version=world.draft, snapshot=snapshot, players=4, games=1, seed=1
    )
    return {"experiment_id": experiment.pk}
