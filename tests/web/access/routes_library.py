from tests.web.access.classes import EDITORS, SIGNED_IN, Route

ROUTES = {
    # These two take only samples, and the walk's game is none.
    "copy_sample": Route(frozenset()),
    "remove_example": Route(frozenset()),
    # These two are the host's, who is not among the walk's visitors.
    "backups": Route(frozenset()),
    "backup_file": Route(frozenset()),
    "export_game": Route(EDITORS),
    "export_game_file": Route(EDITORS),
    "import_game": Route(SIGNED_IN),
}
