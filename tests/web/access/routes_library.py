from tests.web.access.classes import Route

ROUTES = {
    # These two take only samples, and the walk's game is none.
    "copy_sample": Route(frozenset()),
    "remove_example": Route(frozenset()),
}
