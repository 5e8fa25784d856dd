"""Simulations that a designer sets up: any bot, any settings, or a sweep of one of them."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from django.db import transaction

from designlab import limits
from designlab.designs.content import Content
from designlab.designs.models import Version
from designlab.designs.referee.bot_plays import parameters_in_cards
from designlab.errors import Refusal
from designlab.simulations.finding import unusual
from designlab.simulations.models import Experiment, Simulation
from designlab.simulations.starting import cancel_simulations, plugin_for_bots, queue
from games.engine import Param, Pick, Plugin

_NUMBER = r"(-?\d{1,9}(?:\.\d{1,4})?)"
RANGE = re.compile(rf"(?:from\s+)?{_NUMBER}\s*(?:to|–|-)\s*{_NUMBER}(?:\s+by\s+{_NUMBER})?", re.I)
USUAL_STEPS = 5


class Setting(NamedTuple):
    group: str
    label: str
    # Empty for a shortcut, whose value is in its card.
    usual: str = ""
    choices: tuple[str, ...] = ()


def settings_of(content: Content, plugin: Plugin) -> dict[str, Setting]:
    """What a simulation can change, by name."""
    read, own = plugin.modes["digital"].params, {one.name: one for one in content.parameters}
    found = {name: Setting("Cards", one.label) for name, one in plugin.shortcuts.items()}
    for name in sorted(parameters_in_cards(content)):
        found[name] = Setting("Cards", own[name].label or name, own[name].value)
    for name, param in read.items():
        found[name] = _setting("Rules", param, own[name].value if name in own else param.default)
    for bot in plugin.bots.values():
        found |= {name: _setting("Bot", one, one.default) for name, one in bot.params.items()}
    return found


def _setting(group: str, param: Param, usual: str) -> Setting:
    field = param.field
    options = field.options if isinstance(field, Pick) and field.most == 1 else ()
    return Setting(group, param.label, usual, tuple(map(str, options)))


def sweep_values(typed: str) -> list[str]:
    """From "25 to 45", "25 to 45 by 2", or a list such as "low, high"."""
    if match := RANGE.fullmatch(typed.strip()):
        low, high = sorted(map(Decimal, match.group(1, 2)))
        step = Decimal(match[3]) if match[3] else _round_step(low, high)
        if step <= 0:
            raise Refusal("The step after “by” must be more than 0.", field="values")
        steps = min(int((high - low) / step), limits.SWEEP_VALUES)
        values = [f"{n.normalize():f}" for n in (*(low + step * i for i in range(steps + 1)), high)]
    else:
        # Semicolons let a value hold commas, as a die's faces do.
        values = [part.strip() for part in typed.split(";" if ";" in typed else ",")]
    values = list(dict.fromkeys(filter(None, values)))
    if not 2 <= len(values) <= limits.SWEEP_VALUES:
        raise Refusal(
            f"A sweep takes 2 to {limits.SWEEP_VALUES} values, such as “25 to 45” or “low, high”.",
            field="values",
        )
    return values


def _round_step(low: Decimal, high: Decimal) -> Decimal:
    """The finest of 1, 2, 5, 10 and so on that takes few steps, in the decimals that were typed."""
    unit = Decimal(1).scaleb(min(int(end.as_tuple().exponent) for end in (low, high)))
    steps = ((unit * lead).scaleb(power) for power in range(15) for lead in (1, 2, 5))
    return next(step for step in steps if step * USUAL_STEPS >= high - low)


@transaction.atomic
def start_experiment(
    version: Version,
    *,
    players: int,
    games: int,
    seed: int = 1,
    bot: str = "default",
    overrides: Mapping[str, str] | None = None,
    varied: str = "",
    values: Sequence[str] = (),
) -> Experiment:
    """A sweep plays `games` games at each value, all from the same seed."""
    settings = settings_of(version.content, plugin_for_bots(version))
    if varied and (varied not in settings or not values):
        raise Refusal(f"A sweep needs a setting of {version}, and values for it.", field="varied")
    if varied and games * len(values) > limits.SIMULATED_GAMES:
        raise Refusal(
            f"A sweep plays at most {limits.SIMULATED_GAMES:,} games in all, "
            f"not {games:,} at each of {len(values)} values.",
            field="games",
        )
    title = settings[varied].label if varied else "Simulation"
    experiment = Experiment.objects.create(version=version, varied=varied, title=title)
    fixed = unusual(version.content, overrides or {})
    same = {"version": version, "players": players, "games": games, "seed": seed, "bot": bot}
    for changed in [fixed | {varied: value} for value in values] if varied else [fixed]:
        queue(Simulation(experiment=experiment, overrides=changed, **same))
    return experiment


@transaction.atomic
def cancel_experiment(experiment: Experiment) -> bool:
    """Keeps the values that were finished. Gives whether there were any."""
    cancel_simulations(experiment.version.game, experiment.simulations.all())
    if not (is_kept := Simulation.objects.filter(experiment=experiment).exists()):
        experiment.delete()
    return is_kept
