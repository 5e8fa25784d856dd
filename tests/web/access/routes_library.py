from tests.web.access.classes import EDITORS, OWNERS, SIGNED_IN, Route

ROUTES = {
    # These two take only samples, and the walk's game is none.
    "copy_sample": Route(frozenset()),
    "remove_example": Route(frozenset()),
    # These two are the host's, and the walk's owner is its host.
    "backups": Route(OWNERS),
    "backup_file": Route(OWNERS),
    "export_game": Route(EDITORS),
    "export_game_file": Route(EDITORS),
    "import_game": Route(SIGNED_IN),
}
