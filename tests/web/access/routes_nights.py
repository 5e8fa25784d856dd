from tests.groups.nights.steps import make_night
from tests.web.access.classes import EVERYONE, GROUP, ORGANISERS, Route

ROUTES = {
    "nights": Route(GROUP),
    "night_screen": Route(GROUP),
    "start_night": Route(ORGANISERS),
    "attend_night": Route(GROUP),
    "bring_to_night": Route(ORGANISERS),
    "arrange_night": Route(ORGANISERS),
    "night_table": Route(EVERYONE, uses={"token": "night_token"}, secret="token"),
}


def furnish(world):
    night = make_night(world.group, world.entry)
    return {"night_id": night.pk, "night_token": night.tables.get().token}
