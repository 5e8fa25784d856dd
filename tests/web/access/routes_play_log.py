from designlab.playtests.log.own_measures import add_measure
from tests.web.access.classes import EDITORS, OWNERS, TEAM, Route

ROUTES = {
    "own_measures": Route(EDITORS),
    "change_own_measure": Route(EDITORS),
    "mark_cards": Route(EDITORS),
    "add_playtest_photos": Route(EDITORS),
    "remove_playtest_photo": Route(EDITORS),
    "testers": Route(TEAM),
    "tester": Route(TEAM),
    "rename_tester": Route(OWNERS),
    "merge_tester": Route(OWNERS),
    "erase_tester": Route(OWNERS),
}


def furnish(world):
    secret = world.playtest.notes
    photo = world.playtest.photos.create(game=world.game, key="photo.png", name=secret)
    return {
        "measure_id": add_measure(world.game, secret, "number").pk,
        "photo_id": photo.pk,
        "tester_id": world.playtest.seats.first().tester_id,
    }
