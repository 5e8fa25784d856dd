from tests.web.access.classes import EDITORS, TEAM, Route

ROUTES = {
    "playtests": Route(TEAM),
    "playtest": Route(TEAM),
    "log_playtest": Route(EDITORS),
    "edit_playtest": Route(EDITORS),
    "bin_playtest": Route(EDITORS),
}
