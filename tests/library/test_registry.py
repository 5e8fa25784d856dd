"""When one of these fails, see designlab/library/registry."""

from django.apps import apps
from django.db import models

from designlab.designs.binning import outside_bin
from designlab.designs.models import Binnable, Version
from designlab.library.format.kind import RowKind
from designlab.library.format.kinds import KINDS
from designlab.library.registry import REGISTRY
from designlab.simulations.models import Chunk, Simulation


def deleted_with(model):
    """The models of the bin whose rows take this one's along when they are deleted for good."""
    keys = [field for field in model._meta.fields if field.is_relation]
    holders = {key.related_model for key in keys if key.remote_field.on_delete is models.CASCADE}
    own = {model} if issubclass(model, Binnable) else set()
    return own.union(*map(deleted_with, holders - {model}))


def hidden_with(model):
    for path, _ in outside_bin(model, across_games=True).children:
        holder = model
        for name in path.split("__")[:-1]:
            holder = holder._meta.get_field(name).related_model
        yield holder


def test_every_model_is_declared_once():
    ours = [model for model in apps.get_models() if model.__module__.startswith("designlab.")]
    declared = [each.model._meta.label for each in REGISTRY]
    assert sorted(declared) == sorted(model._meta.label for model in ours)


def test_the_bin_hides_a_row_with_whatever_would_delete_it():
    unhidden = {
        each.model: deleted_with(each.model) - {*hidden_with(each.model)} for each in REGISTRY
    }
    assert {model: holders for model, holders in unhidden.items() if holders} == {
        Simulation: {Version},
        Chunk: {Version},
    }


def test_a_model_that_is_not_exported_says_why():
    reasons = [each.export for each in REGISTRY if isinstance(each.export, str)]
    assert [reason for reason in reasons if not reason.endswith(".")] == []


def test_special_fields_have_a_class_that_writes_them():
    assert [kind.name for kind in KINDS if kind.special and type(kind) is RowKind] == []
