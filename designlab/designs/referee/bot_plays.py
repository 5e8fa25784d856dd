"""Having bots play a version."""

from collections.abc import Mapping

from designlab import limits
from designlab.designs.content import Content
from designlab.designs.referee.engine_input import SHEET, design_of, plugin_of, with_values
from designlab.designs.rules.placeholders import PLACEHOLDER
from designlab.errors import Refusal
from games.engine import EngineError, Simulation, Summary, Unplayable

MOST_PROBLEMS_TOLD = 5


def simulate(
    content: Content,
    *,
    players: int,
    games: int,
    seed: int,
    bot: str = "default",
    overrides: Mapping[str, str] | None = None,
    workers: int = 1,
    against: str = "",
) -> Summary:
    if not 1 <= games <= limits.SIMULATED_GAMES:
        raise Refusal(f"A simulation plays 1 to {limits.SIMULATED_GAMES:,} games, not {games:,}.")
    if not 1 <= workers <= limits.SIMULATION_WORKERS:
        raise Refusal(f"A simulation has 1 to {limits.SIMULATION_WORKERS} workers, not {workers}.")
    try:
        return seat_bots(content, players, seed, bot, overrides or {}, against).run(games, workers)
    except EngineError as error:
        raise _refusal(error) from error


def seat_bots(
    content: Content,
    players: int,
    seed: int,
    bot: str,
    overrides: Mapping[str, str],
    against: str = "",
) -> Simulation:
    """Checked and ready to play."""
    plugin = plugin_of(content)
    if plugin.key == SHEET:
        raise Refusal(
            "Bots cannot play this version: it has no referee that knows its rules, "
            "and its sheet is not set up."
        )
    # A parameter may reach the referee only as a `{{name}}` in a card's cell.
    in_cards = parameters_in_cards(content) - set(plugin.shortcuts)
    read = plugin.modes["digital"].params if "digital" in plugin.modes else {}
    rest = {name: text for name, text in overrides.items() if name in read or name not in in_cards}
    try:
        design = design_of(with_values(content, overrides))
        return Simulation(plugin, design, players, seed, bot, rest, against)
    except EngineError as error:
        raise _refusal(error) from error


def _refusal(error: EngineError) -> Refusal:
    problems = error.problems if isinstance(error, Unplayable) else [str(error)]
    more = len(problems) - MOST_PROBLEMS_TOLD
    told = [*problems[:MOST_PROBLEMS_TOLD], f"And {more:,} more." if more > 0 else ""]
    return Refusal(" ".join(" ".join(told).split()))


def parameters_in_cards(content: Content) -> set[str]:
    cards = [card for card_list in content.card_lists for card in card_list.cards]
    cells = "\n".join(text for card in cards for text in card.cells.values())
    return set(PLACEHOLDER.findall(cells)) & {each.name for each in content.parameters}
