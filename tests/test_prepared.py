import pytest

from designlab.designs.games import create_game
from designlab.designs.models import Game, Membership
from designlab.prepared import Prepared


def test_each_call_reads_afresh_with_its_own_arguments(game, owner, django_assert_num_queries):
    rows = Membership.objects.select_related("game")
    members = Prepared(lambda slug, pk: rows.filter(user=pk, game__slug=slug), str, int)
    other = create_game(owner, "Tides")
    assert [one.game for one in members(game.slug, owner.pk)] == [game]
    assert members(game.slug, owner.pk + 1) == members("' OR 1 = 1 --", owner.pk) == []
    Game.objects.filter(pk=other.pk).update(title="Renamed")
    with django_assert_num_queries(1):
        assert [one.game.title for one in members(other.slug, owner.pk)] == ["Renamed"]


def test_an_argument_that_django_would_rewrite_is_refused(db):
    with pytest.raises(TypeError, match="unchanged"):
        Prepared(lambda word: Game.objects.filter(title__contains=word), str)("Moths")
