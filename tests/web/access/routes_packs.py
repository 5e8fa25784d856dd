from designlab.playtests.importing.uploads import keep_upload
from tests.replies import play, reply
from tests.web.access.classes import EDITORS, Route

ROUTES = {
    "new_pack": Route(EDITORS),
    "pack": Route(EDITORS, uses={"token": "print_token"}),
    "import_replies": Route(EDITORS),
    "preview_replies": Route(EDITORS, uses={"upload_id": "replies_upload_id"}),
}


def furnish(world):
    text = reply(world.version, [play()])
    return {"replies_upload_id": keep_upload(world.game, text.encode(), "").pk}
