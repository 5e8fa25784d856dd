from designlab.designs.attachments import add_picture
from designlab.designs.content import Content
from designlab.designs.referee.engine_input import plugin_of
from designlab.tables import seating, starting
from tests.factories import make_version
from tests.pictures import picture_bytes
from tests.web.access.classes import EDITORS, EVERYONE, TEAM, Route

AT_THE_TABLE = {"playtest_id": "table_playtest_id"}
SEAT = Route(EVERYONE, uses={"token": "seat_token", "key": "seat_picture_key"}, secret="token")

ROUTES = {
    "start_table": Route(EDITORS),
    "table": Route(TEAM, uses=AT_THE_TABLE),
    "table_log": Route(TEAM, uses=AT_THE_TABLE),
    "table_rules": Route(TEAM, uses=AT_THE_TABLE),
    "delete_moment": Route(EDITORS, uses=AT_THE_TABLE),
    "shared_screen": Route(EVERYONE, uses={"token": "screen_token"}, secret="token"),
    "screen_file": Route(
        EVERYONE, uses={"token": "screen_token", "key": "seat_picture_key"}, secret="token"
    ),
    "enter_code": Route(EVERYONE),
    "join_table": Route(EVERYONE, uses={"code": "table_code"}, secret="code"),
    "seat": SEAT,
    "seat_log": SEAT,
    "seat_rules": SEAT,
    "seat_file": SEAT,
}


def furnish(world):
    key = add_picture(world.game, picture_bytes(size=(7, 5)), "map.png", world.owner).key
    version = make_version(world.game, "tabled", parent=world.first, rules=f"![Map]({key})")
    table = starting.open_table(world.game, version, plugin_of(Content()), mode="scorepad", seats=2)
    link = seating.join(table, "Seated")
    world.visitors["seat link"].get(link.get_absolute_url())
    return {
        "table_playtest_id": table.playtest_id,
        "moment_id": table.playtest.moments.create(kind="bored", entry=0).pk,
        "screen_token": table.stream_token,
        "table_code": table.code,
        "seat_token": link.token,
        "seat_picture_key": key,
    }
