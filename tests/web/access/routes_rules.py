from tests.web.access.classes import READERS, Route

ROUTES = {
    "diff": Route(READERS),
}
