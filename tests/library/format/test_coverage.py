"""When one of these fails, add the field to its model's entry in designlab/library/registry."""

from designlab.library.format.kind import ALWAYS, NEVER
from designlab.library.format.kinds import GAME, KINDS


def test_every_field_is_exported_or_left_out_on_purpose():
    forgotten = []
    for kind in [GAME, *KINDS]:
        listed = {*kind.keys.split(), *kind.special.split(), *kind.left_out, kind.within}
        meta = kind.model._meta
        names = {field.name for field in [*meta.fields, *meta.many_to_many]}
        forgotten += [f"{meta.label}.{name}" for name in names - listed - {*ALWAYS, *NEVER}]
    assert forgotten == []


def test_a_kind_refers_only_to_those_before_it():
    for number, kind in enumerate(KINDS):
        earlier = {other.model for other in KINDS[: number + 1]}
        assert {field.related_model for field in kind.fields if field.is_relation} <= earlier
