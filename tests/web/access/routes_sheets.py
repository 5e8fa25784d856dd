from tests.web.access.classes import EDITORS, READERS, Route

ROUTES = {
    "referee": Route(READERS),
    "sheet": Route(READERS),
    "save_sheet": Route(EDITORS),
}
