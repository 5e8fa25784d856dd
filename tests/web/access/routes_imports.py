from designlab.playtests.importing.uploads import keep_upload
from tests.web.access.classes import EDITORS, TEAM, Route

ROUTES = {
    "import_plays": Route(EDITORS),
    "preview_plays": Route(EDITORS, uses={"upload_id": "plays_upload_id"}),
    "export_playtests": Route(TEAM),
    "import_feedback": Route(EDITORS),
    "preview_feedback": Route(EDITORS, uses={"upload_id": "feedback_upload_id"}),
    "export_responses": Route(TEAM),
    "imports": Route(EDITORS),
    "undo_import": Route(EDITORS),
    "delete_imported_details": Route(EDITORS),
}


def furnish(world):
    return {
        "import_id": world.game.imports.create(kind="playtest", added=1).pk,
        "plays_upload_id": keep_upload(world.game, b"Date,Players\n2025-03-01,Ann", "").pk,
        "feedback_upload_id": keep_upload(world.game, b"1. Was it fun?\nYes", "").pk,
    }
