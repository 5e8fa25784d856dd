"""The one form that starts a table."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from designlab.designs.content import Content, Parameter
from designlab.designs.lookup import named_version
from designlab.designs.models import Game, Version
from designlab.designs.referee.engine_input import (
    params_read_by,
    plugin_of,
    referee_problems,
    table_options,
)
from designlab.library.copying import own_copy
from designlab.tables import seating, starting
from designlab.tables.models import Table
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from games.engine import Pick

USUAL_SEATS = 4
ALL_BOTS = "all"
MODE_NAMES = {
    "digital": "Digital: the app deals, phones are the hands",
    "real": "Real dice and cards: type in what they show",
    "scorepad": "Scorepad: real cards, the app keeps score",
}


class StartForm(forms.Form):
    """Which fields it has depends on the version's referee and on the mode."""

    def __init__(
        self, data: Any, asked: Any, versions: list[Version], version: Version | None
    ) -> None:
        super().__init__(data, initial=asked.dict())
        self.version = version
        content = version.content if version else Content()
        self.problems = referee_problems(content) if content.referee or content.sheet else []
        self.plugin = plugin_of(Content() if self.problems else content)
        modes = list(self.plugin.modes)
        self.mode = self.initial["mode"] = asked["mode"] if asked.get("mode") in modes else modes[0]
        self.referee = self.plugin.modes[self.mode]
        if version:
            self.initial["version"] = version.ref
            self._choice("version", "Version", {v.ref: v.name_in_list for v in reversed(versions)})
        if len(modes) > 1:
            self._choice(
                "mode", "How will you play?", {m: MODE_NAMES[m] for m in modes}, radio=True
            )
        self._ask_for_players()
        # Named for the version, so that switching to another brings back its usual picks.
        self.options = {
            f"option-{version and version.pk}-{index}": option
            for index, option in enumerate(table_options(content))
        }
        for name, option in self.options.items():
            self._ask_for_option(name, option)
        if not self.referee.masters:
            self.initial["plays"] = "plays" in asked or "seats" not in asked
            self.fields["plays"] = forms.BooleanField(label="I play too", required=False)

    def _ask_for_players(self) -> None:
        players = self.plugin.players
        wanted = USUAL_SEATS
        if game := self.version and self.version.game:
            wanted = max(game.min_players or 1, min(wanted, game.max_players or wanted))
        usual = min(players, key=lambda count: abs(count - wanted))
        self._choice("seats", "Players", {str(n): str(n) for n in players}, str(usual))
        if not (self.referee.shared or self.referee.needs_people):
            some = {str(n): str(n) for n in range(1, players[-1] - 1)}
            self._choice("bots", "Of them, bots", {"0": "None", **some, ALL_BOTS: "All but me"})

    def _ask_for_option(self, name: str, option: Parameter) -> None:
        param = params_read_by(self.plugin).get(option.name)
        known = param.field.choices() if param and isinstance(param.field, Pick) else []
        labels = {choice.token: choice.label for choice in known}
        choices = {value: labels.get(value, value) for value in (option.value, *option.choices)}
        label = option.label or (param.label if param else option.name)
        self._choice(name, label, choices, option.value, radio=True)

    def _choice(
        self, name: str, label: str, choices: dict[str, str], usual: str = "", radio: bool = False
    ) -> None:
        if self.initial.get(name) not in choices:
            self.initial[name] = usual or next(iter(choices))
        self.fields[name] = forms.ChoiceField(
            label=label,
            choices=list(choices.items()),
            required=False,
            widget=forms.RadioSelect if radio else forms.Select,
        )

    def clean(self) -> None:
        if self.problems and "sheet" not in self.data:
            self.add_error(None, f"The referee cannot play {self.version}. You can use the sheet.")

    def picked(self, name: str) -> str:
        """Without JavaScript, a field of the version just chosen was not on the page."""
        return str(self.cleaned_data.get(name) or self.initial[name])


@require_http_methods(["GET", "POST"])
def start_table(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_to_play(request, slug)
    if not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    asked = request.POST if request.method == "POST" else request.GET
    if ref := asked.get("version"):
        version: Version | None = access.version_for(request, game, ref)
    else:
        version = access.default_version(request, game)
    form = StartForm(posted(request), asked, access.versions_for(request, game), version)
    if form.is_valid():
        with refusals_on(form):
            return redirect(_open(request, game, version, form))
    return render(request, "tables/start.html", {"game": game, "version": version, "form": form})


def _open(request: HttpRequest, game: Game, version: Version | None, form: StartForm) -> Table:
    user = access.signed_in(request)
    if game.is_sample:
        game = own_copy(game, user)
        version = version and named_version(game, version.label or "draft")
    opener = partial(starting.open_table, game, version, form.plugin)
    return open_as_asked(request, form, user.username, opener)


def open_as_asked(
    request: HttpRequest, form: StartForm, name: str, opener: Callable[..., Table]
) -> Table:
    """`opener` is given `mode`, `seats`, `bots` and `options`. `name` is the host's own."""
    seats, plays = int(form.picked("seats")), bool(form.cleaned_data.get("plays"))
    wanted = form.picked("bots") if "bots" in form.fields else "0"
    bots = min(seats if wanted == ALL_BOTS else int(wanted), seats - plays)
    options = {option.name: form.picked(name) for name, option in form.options.items()}
    table = opener(mode=form.mode, seats=seats, bots=bots, options=options)
    if plays:
        access.remember_seat(request, seating.join(table, name))
    if bots + plays == seats and form.mode != "real":
        starting.begin(table)
    return table
