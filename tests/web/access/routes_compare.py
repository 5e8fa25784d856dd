from tests.web.access.classes import EDITORS, TEAM, Route

ROUTES = {"compare": Route(TEAM), "compare_bots": Route(TEAM), "simulate": Route(EDITORS)}
