"""One `Declaration` for each model: how it is binned, exported, searched and erased.

Tests fail until a new model or field is here.
"""

from designlab.library.registry import (
    designs,
    feedback,
    groups,
    journal,
    nights,
    offline,
    pitch,
    playtests,
    reviews,
    site,
    tables,
)
from designlab.library.registry.declaration import Declaration, Erase, Export, Search

# An exported model comes after those that it refers to.
REGISTRY = [
    declared
    for topic in (
        designs,
        playtests,
        tables,
        feedback,
        journal,
        pitch,
        groups,
        reviews,
        nights,
        offline,
        site,
    )
    for declared in topic.DECLARED
]

__all__ = ["REGISTRY", "Declaration", "Erase", "Export", "Search"]
