from designlab.designs.content import Content
from designlab.designs.referee.engine_input import plugin_of
from designlab.tables import play, starting
from tests.web.access.classes import EDITORS, TEAM, Route

FINISHED = {"playtest_id": "finished_playtest_id"}

ROUTES = {
    "new_patch": Route(EDITORS),
    "use_patches": Route(EDITORS),
    "override": Route(EDITORS, uses=FINISHED),
    "play_again": Route(EDITORS, uses=FINISHED),
    "replay": Route(TEAM, uses=FINISHED),
    "replay_step": Route(TEAM, uses=FINISHED),
    "log_json": Route(TEAM, uses=FINISHED),
    "log_csv": Route(TEAM, uses=FINISHED),
}


def furnish(world):
    plugin = plugin_of(Content())
    table = starting.open_table(world.game, world.version, plugin, mode="scorepad", seats=2)
    starting.begin(table)
    play.end_early(table, play.Tap(0))
    return {"finished_playtest_id": table.playtest_id, "step": 0}
