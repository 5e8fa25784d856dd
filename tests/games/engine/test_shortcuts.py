import pytest

from games.engine import Card, Design, Shortcut, Unplayable
from games.engine.contract.shortcuts import with_shortcuts

DESIGN = Design(lists={"cards": [Card("a", "Trap", 2), Card("b", "Blank", 1)]})
TRAPS = {"traps": Shortcut("Traps", "Cards", "Trap", filler="Blank")}


@pytest.mark.parametrize(("traps", "blanks"), [(0, 3), (3, 0), (5, 0)])
def test_a_filler_keeps_the_size_of_the_list_while_it_lasts(traps, blanks):
    cards = with_shortcuts(DESIGN, TRAPS, {"traps": str(traps)}).lists["cards"]
    assert [card.quantity for card in cards] == [traps, blanks]


def test_a_shortcut_to_a_card_that_is_gone_names_it():
    with pytest.raises(Unplayable, match="needs a card named “Trap” in Cards"):
        with_shortcuts(Design(), TRAPS, {"traps": "1"})
