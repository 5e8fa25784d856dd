"""What every mode shares: the columns' heights, the lives and the result."""

from collections.abc import Mapping

from games.engine import EVERYONE, Number, Offer, Param, Pick, Referee, Rules, Slot, Table, View

COLUMNS, DEPTH, HAND, LIVES, LIFE = 6, 3, 4, 3, 10
QUEST, DRAWS = COLUMNS * DEPTH, LIVES * LIFE
ENDINGS = {"cleared": "The quest is cleared", "lost": "Out of lives", "conceded": "Conceded"}
MEASURES = {
    "won": "Won",
    "beaten": "Quest cards beaten",
    "lives_lost": "Lives lost",
    "drawn": "Cards drawn",
    "combo_share": "Share of attacks that are combos",
    "weapon_uses": "Weapon uses",
    "turns": "Turns",
}
CONCEDE = Offer("concede", "Concede", aside=True)


class Quest(Referee):
    params = {
        "level": Param(Number(1, DEPTH), "1", "Level", "setup"),
        "hand_limit": Param(Number(1, 10), "4", "Hand limit"),
        "combo_size": Param(Number(1, 5), "2", "Most cards in one attack"),
        "weapons": Param(Pick(["on", "off"]), "on", "A beaten card becomes the weapon"),
    }

    def slots(self, rules: Rules) -> Mapping[str, Slot]:
        return {
            "heights": Slot("Cards in each column", "data", EVERYONE, start=[DEPTH] * COLUMNS),
            "drawn": Slot("Cards drawn", "data", EVERYONE, start=0),
            "score": Slot("Quest cards beaten", "counter", EVERYONE, each_seat=True),
        }

    def status(self, view: View) -> str:
        return f"Level {view.rules.params['level']} · {QUEST - beaten(view)} left"


def announce(table: Table) -> None:
    level = table.rules.params["level"]
    table.say(f"Level {level}. These rules are our reconstruction, not the designer’s own.")


def beaten(table: Table | View) -> int:
    return QUEST - sum(map(int, table.get("heights")))


def lives_lost(table: Table | View) -> int:
    """An empty life is lost only by drawing from it."""
    return max(0, int(table.get("drawn")) - 1) // LIFE


def draw_costs_a_life(table: Table | View) -> bool:
    return table.get("drawn") in range(LIFE, DRAWS, LIFE)


def draw_offers(view: View) -> list[Offer]:
    label = "Draw, and lose a life" if draw_costs_a_life(view) else "Draw"
    return [Offer("draw", label)] if view.get("drawn") < DRAWS else []


def note_draw(table: Table) -> None:
    if draw_costs_a_life(table):
        table.say(f"Life {lives_lost(table) + 1} is lost, and any weapon with it.")
    table.add("drawn")


def note_attack(table: Table, column: int, is_combo: bool) -> None:
    heights = list(table.get("heights"))
    heights[column] -= 1
    table.set("heights", heights)
    table.add("score.0")
    table.measure("combo_share", is_combo)


def finish(table: Table, ending: str) -> None:
    is_won, level = ending == "cleared", table.rules.params["level"]
    table.measure("won", is_won)
    table.measure("beaten", beaten(table))
    table.measure("lives_lost", LIVES if ending == "lost" else lives_lost(table))
    table.measure("drawn", table.get("drawn"))
    table.measure("turns", beaten(table) + table.get("drawn"))
    if not is_won:
        table.say(f"The quest is lost, with {beaten(table)} beaten. Deal level {level} again.")
    elif level < DEPTH:
        table.say(f"Level {level} is cleared. Next, start a table at level {level + 1}.")
    else:
        table.say("The last level is cleared, and the campaign is won.")
    table.finish(ending, [0] * is_won, [table.get("score.0")])
