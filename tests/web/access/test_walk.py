"""Every route, by every method, as every kind of visitor."""

from copy import deepcopy

import pytest
from django.db import transaction
from django.urls import get_resolver, reverse

from designlab.designs.team import set_visibility
from tests.web.access.classes import EVERYONE, READERS, SIGNED_IN, TEAM
from tests.web.access.world import PRIVATE, ROUTES

PATTERNS = [pattern for topic in get_resolver().url_patterns for pattern in topic.url_patterns]
ARGUMENTS = {pattern.name: list(pattern.pattern.converters) for pattern in PATTERNS}


def visit(world, visitor, name, **changed):
    """The answers to GET and to POST, where the route takes them. Nothing that they do lasts."""
    route = ROUTES[name]
    arguments = {key: world.values[route.uses.get(key, key)] for key in ARGUMENTS[name]}
    address = reverse(name, kwargs=arguments | changed)
    fields = {field: world.values[value] for field, value in route.posts.items()}
    client = world.visitors[visitor]
    cookies = deepcopy(client.cookies)
    answers = []
    for send in (client.get, client.post):
        with transaction.atomic():
            answer = send(address, fields)
            answer.body = answer.getvalue()
            answers.append(answer)
            transaction.set_rollback(True)
        client.cookies = deepcopy(cookies)
    return [answer for answer in answers if answer.status_code != 405]


def is_turned_away(answer):
    to_sign_in = answer.get("Location", "").startswith(reverse("sign_in"))
    return answer.status_code in {403, 404} or to_sign_in


def test_every_route_is_classified_once():
    assert sorted(pattern.name for pattern in PATTERNS) == sorted(ROUTES)


@pytest.mark.slow
@pytest.mark.parametrize("name", ROUTES)
def test_route_admits_exactly_those_it_should(world, name):
    route = ROUTES[name]
    for visitor in sorted(EVERYONE):
        answers = visit(world, visitor, name)
        assert answers, f"{name} takes neither GET nor POST"
        for answer in answers:
            seen = f"{visitor} got {answer.status_code} for {answer.request['REQUEST_METHOD']}"
            assert is_turned_away(answer) == (visitor not in route.allowed), seen
            if visitor not in TEAM:
                assert PRIVATE.encode() not in answer.body, seen
            if visitor in SIGNED_IN - TEAM - route.allowed and "slug" in ARGUMENTS[name]:
                assert answer.status_code == 404, seen


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if route.secret])
def test_a_wrong_secret_is_not_found(world, name):
    for answer in visit(world, "anonymous", name, **{ROUTES[name].secret: "WRONGLY"}):
        assert answer.status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in ROUTES if "ref" in ARGUMENTS.get(name, ())])
def test_readers_never_reach_a_draft(world, name):
    for ref in (world.draft.ref, "draft"):
        for answer in visit(world, "share link", name, ref=ref):
            assert answer.status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in ROUTES if "slug" in ARGUMENTS.get(name, ())])
def test_visibility_and_the_bin_govern_every_page_of_a_game(world, name):
    def admitted(visitor):
        return not any(map(is_turned_away, visit(world, visitor, name)))

    set_visibility(world.game, "public")
    assert admitted("anonymous") == (ROUTES[name].allowed >= READERS)
    set_visibility(world.game, "private")
    assert not admitted("share link")
    world.game.move_to_bin()
    # An owner who bins it again is told that it is in the bin.
    assert admitted("owner") == (name == "bin_game")
