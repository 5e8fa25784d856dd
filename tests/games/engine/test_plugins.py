from importlib.metadata import EntryPoint

from games.engine import Design, design_problems, plugins
from tests.games.engine.high_card import DESIGN, PLUGIN

EXAMPLE = "tests.games.engine.high_card"


def test_a_broken_plugin_is_listed_as_unavailable(monkeypatch):
    targets = {
        "high-card": f"{EXAMPLE}:PLUGIN",
        "renamed": f"{EXAMPLE}:PLUGIN",
        "no-plugin": f"{EXAMPLE}:CARDS",
        "missing": "no_such_module:PLUGIN",
    }
    points = [EntryPoint(key, target, plugins.GROUP) for key, target in targets.items()]
    monkeypatch.setattr(plugins, "entry_points", lambda group: points)
    found = plugins.installed.__wrapped__()
    assert found.plugins == {"high-card": PLUGIN}
    assert sorted(found.unavailable) == ["missing", "no-plugin", "renamed"]
    assert "no_such_module" in found.unavailable["missing"]


def test_a_drafts_problems_are_listed_once_each():
    assert design_problems(PLUGIN, DESIGN) == []
    assert design_problems(PLUGIN, Design()) == ["The referee needs a card list named “Cards”."]
