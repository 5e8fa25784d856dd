from tests.web.access.classes import Route

ROUTES = {
    # Only samples can be copied, and the walk's game is none.
    "copy_sample": Route(frozenset()),
}
