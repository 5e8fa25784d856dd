from tests.web.access.classes import GROUP, Route

ROUTES = {
    "group": Route(GROUP),
}
