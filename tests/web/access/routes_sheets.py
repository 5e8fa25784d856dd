from tests.web.access.classes import EDITORS, READERS, Route

ROUTES = {
    "sheet": Route(READERS),
    "change_sheet": Route(EDITORS),
    "sheet_item": Route(EDITORS, uses={"ref": "draft_ref", "part": "play", "key": "play"}),
}


def furnish(world):
    return {"play": "play"}
