"""A sample's versions, read from its notebook's files, so that tests and notebook cannot drift."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from msgspec.structs import replace

from designlab.designs.referee.engine_input import design_of
from designlab.library.format import read_folder
from designlab.library.format.contents import read_content
from designlab.library.format.entries import TomlSection


@cache
def _contents(package):
    notebook = read_folder(Path(str(files(package))) / "notebook")
    contents = {}
    for entry in TomlSection.of_file("versions.toml", notebook).entries("versions"):
        label = entry.values["label"]
        contents[label] = read_content(entry, contents.get(entry.values.get("parent")), label)
    return contents


def notebook_design(package, label, **params):
    """Such as `notebook_design("games.samples.the_hunt", "3.1", target=30)`."""
    design = design_of(_contents(package)[label])
    return replace(design, params={**design.params, **{k: str(v) for k, v in params.items()}})


def with_cells(design, list_name, card_name, **cells):
    """The design after a designer has edited one card."""
    cards = list(design.lists[list_name])
    index = [card.name for card in cards].index(card_name)
    cards[index] = replace(cards[index], cells={**cards[index].cells, **cells})
    return replace(design, lists={**design.lists, list_name: cards})
