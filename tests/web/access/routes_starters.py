from tests.web.access.classes import EDITORS, EVERYONE, READERS, Route

ROUTES = {
    "try_sheet": Route(READERS),
    "sheet_starters": Route(EDITORS),
    "start_sheet": Route(EDITORS),
    "sheet_manual": Route(EVERYONE, uses={"topic": "manual_topic"}),
}


def furnish(world):
    return {"starter": "deck", "manual_topic": "reference"}
