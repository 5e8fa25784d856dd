from typing import Any

from django import forms

from designlab import limits
from designlab.analysis.pairs import spoken
from designlab.designs.models import Version
from designlab.designs.referee.engine_input import SHEETS
from designlab.errors import Refusal
from designlab.simulations.experiments import Setting, settings_of, start_experiment, sweep_values
from designlab.simulations.finding import quick_settings, usual_players
from designlab.simulations.models import Experiment
from designlab.simulations.starting import plugin_for_bots, usual_games
from designlab.stats.samples import grouped
from games.engine import Plugin

SET = "set-"
LONGEST_VALUE = 500
BOTS_OF_A_SHEET = {"default": "Search", "random": "Random"}


def bot_name(plugin: Plugin, bot: str) -> str:
    if bot == "random" or bot not in plugin.bots:
        return "a bot that plays at random"
    return "a bot that tries to win" if plugin.key in SHEETS else f"the referee's {bot} bot"


class ExperimentForm(forms.Form):
    players = forms.TypedChoiceField(coerce=int)
    games = forms.IntegerField(
        min_value=1,
        max_value=limits.SIMULATED_GAMES,
        error_messages={"max_value": f"Bots play at most {limits.SIMULATED_GAMES:,} games."},
    )
    seed = forms.IntegerField(min_value=-(10**15), max_value=10**15, initial=1)
    bot = forms.ChoiceField()
    varied = forms.ChoiceField(label="Sweep", required=False)
    values = forms.CharField(
        label="Over",
        required=False,
        max_length=limits.SWEEP_VALUES * LONGEST_VALUE,
        widget=forms.TextInput({"placeholder": "25 to 45"}),
    )

    def __init__(self, data: Any, version: Version, like: Experiment | None = None) -> None:
        plugin = plugin_for_bots(version)
        usual = {"players": usual_players(plugin), "games": usual_games(version.content)}
        super().__init__(data, initial=usual | _set_up(like))
        self.version = version
        settings = settings_of(version.content, plugin)
        self.quick = quick_settings(version.content)
        settings |= {name: settings[name]._replace(usual=v) for name, v in self.quick.items()}
        groups = grouped(settings, lambda name: settings[name].group)
        self._offer("players", [(n, n) for n in plugin.players])
        bots = {name: name.capitalize() for name in (*plugin.bots, "random")}
        self._offer("bot", list((BOTS_OF_A_SHEET if plugin.key in SHEETS else bots).items()))
        self._offer(
            "varied",
            [("", "Nothing: one plain run")]
            + [(group, [(n, settings[n].label) for n in names]) for group, names in groups.items()],
        )
        for name, setting in settings.items():
            self.fields[SET + name] = forms.CharField(
                label=f"{'Bot: ' * (setting.group == 'Bot')}{setting.label}",
                required=False,
                max_length=LONGEST_VALUE,
                widget=_box_for(setting),
            )

    def _offer(self, name: str, choices: list[Any]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]

    @property
    def settings(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith(SET)]

    @property
    def has_settings(self) -> bool:
        return any(field.value() for field in self.settings)

    def start(self) -> Experiment:
        typed = self.cleaned_data
        if typed["values"] and not typed["varied"]:
            raise Refusal("Choose what to sweep over these values.", field="varied")
        changed = {n[len(SET) :]: v for n, v in typed.items() if n.startswith(SET) and v}
        if typed["bot"] == "random":
            changed = {name: text for name, text in changed.items() if name not in self.quick}
        else:
            changed = self.quick | changed
        return start_experiment(
            self.version,
            **{name: typed[name] for name in ("players", "games", "seed", "bot", "varied")},
            overrides=changed,
            values=sweep_values(typed["values"]) if typed["varied"] else (),
        )


def _box_for(setting: Setting) -> forms.Widget:
    if not setting.choices:
        return forms.TextInput({"placeholder": setting.usual or "As on the card"})
    others = [(choice, spoken(choice)) for choice in setting.choices if choice != setting.usual]
    return forms.Select(choices=[("", f"{spoken(setting.usual)} (as usual)"), *others])


def _set_up(experiment: Experiment | None) -> dict[str, Any]:
    """The form as it was filled in for an earlier run."""
    if not experiment or not (runs := list(experiment.simulations.order_by("pk"))):
        return {}
    varied = experiment.varied
    values = [run.overrides[varied] for run in runs] if varied else []
    return {
        **{name: getattr(runs[0], name) for name in ("players", "games", "seed", "bot")},
        **{SET + name: text for name, text in runs[0].overrides.items() if name != varied},
        "varied": varied,
        "values": ("; " if any("," in value for value in values) else ", ").join(values),
    }
