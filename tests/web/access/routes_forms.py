from tests.web.access.classes import EVERYONE, Route

ROUTES = {"send_again": Route(EVERYONE)}
