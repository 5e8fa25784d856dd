from tests.web.access.classes import EDITORS, EVERYONE, TEAM, Route

ROUTES = {
    "app_manifest": Route(EVERYONE),
    "service_worker": Route(EVERYONE),
    "offline_contents": Route(EVERYONE),
    "outbox_sender": Route(EVERYONE),
    "offline_home": Route(EVERYONE),
    "keep_offline": Route(TEAM),
    "offline_game": Route(TEAM),
    "offline_rules": Route(TEAM),
    "offline_cards": Route(TEAM),
    "offline_log": Route(EDITORS),
    "pass_round": Route(EDITORS),
}
