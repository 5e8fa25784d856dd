"""Nobody learns who the killer is from who is awaited, from offers, or from the log."""

import pytest
from msgspec.structs import replace

from games.engine import TABLE, Action
from games.engine.conformance import Nonconforming, Secrets, check_referee
from games.samples.red_handed import PLUGIN, house
from games.samples.red_handed.referee import Digital
from tests.games.samples.red_handed.house import VERSIONS, laid_out

SECRETS = Secrets(
    choices=["hide", "switch", "place", "swap", "pass", "tidy", "defend"],
    role_cards=["Killer"],
    reveals=["reveal", "check_cards", "showdown"],
)


def as_seen_by(viewer, label, killer, action):
    """Every screen and the log, from Lights Out until after the tidy."""
    seats = [
        "Hall / Lounge",
        "Hall / Landing",
        "Kitchen / Gallery",
        "Balcony / Stairwell",
        "Study / Lock",
    ]
    seats[killer] = seats[killer].replace("Hall", "Killer")
    game = laid_out("lights_out", seats, label, discards="Laundry")
    screens = []
    while game.view(TABLE).get("round") == 1:
        screens.append(repr(game.screen(viewer)))
        seat = game.awaited[0]
        prowls = seat == killer and game.view(TABLE).get("phase") == "lights_out"
        game.submit(seat, action if prowls else game.bot_action(seat))
    return screens, game.log(viewer)


@pytest.mark.parametrize("viewer", [TABLE, 2, 4])
@pytest.mark.parametrize(
    ("label", "action"),
    [
        ("2.0", Action("switch", {"target": [2, 3]})),
        ("3.3", Action("place", {"target": 2})),
        ("3.3", Action("place", {"target": 4})),
        ("3.3", Action("hide")),
        ("3.3 swap", Action("swap", {"target": 2})),
        ("3.3 swap", Action("swap", {"target": 4})),
    ],
)
def test_a_round_looks_the_same_whoever_the_killer_is(viewer, label, action):
    assert as_seen_by(viewer, label, 0, action) == as_seen_by(viewer, label, 1, action)


@pytest.mark.parametrize("viewer", [TABLE, 1, 4])
def test_nobody_else_can_tell_whether_cards_were_switched(viewer):
    switched = as_seen_by(viewer, "2.0", 0, Action("switch", {"target": [2, 3]}))
    assert switched == as_seen_by(viewer, "2.0", 0, Action("hide"))


def test_the_kit_would_notice_if_only_the_killer_were_awaited():
    class Telltale(Digital):
        def lights_out(self, table):
            if (killer := house.killer_seat(table)) is not None:
                table.set("phase", "lights_out")
                table.wait(killer)

    plugin = replace(PLUGIN, modes={"digital": Telltale()})
    with pytest.raises(Nonconforming, match="can tell from the seats awaited"):
        check_referee(plugin, VERSIONS["3.3"], SECRETS)
