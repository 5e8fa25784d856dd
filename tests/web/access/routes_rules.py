from tests.web.access.classes import EDITORS, READERS, Route

ROUTES = {
    "diff": Route(READERS),
    "rules": Route(READERS),
    "version_rules": Route(READERS),
    "download_rules": Route(READERS),
    "edit_rules": Route(EDITORS, uses={"ref": "draft_ref"}),
    "import_rules": Route(EDITORS, uses={"ref": "draft_ref"}),
    "paste_rules": Route(EDITORS),
    "rules_picture": Route(EDITORS),
}
