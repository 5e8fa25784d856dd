from collections.abc import Iterator
from typing import Any

import msgspec
from django.core.management.base import CommandParser

from designlab.designs.content import Content
from designlab.designs.lookup import named_game, named_version
from designlab.designs.referee.bot_plays import simulate
from designlab.designs.referee.engine_input import has_own_sheet, plugin_of
from designlab.errors import Refusal
from designlab.library.samples import load_samples
from designlab.management.base import DataCommand, Report, add_json_option, whole_number
from designlab.stats.bots import games_won, win_shares
from games.engine import Plugin, Summary

USUAL_PLAYERS = 4
USUAL_GAMES, SEARCHED_GAMES = 1_000, 100


class Command(DataCommand):
    help = "Have bots play a version many times, and report how the games went."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", help="its title, or the name in its address")
        parser.add_argument("label", metavar="version", help="a version's label, or draft")
        parser.add_argument(
            "--players", metavar="N", help="default: 4, or as near as the game allows"
        )
        parser.add_argument(
            "--games", metavar="N", help="default: 1000, or 100 with a bot that searches"
        )
        parser.add_argument("--seed", metavar="S", default="1", help="default: 1")
        parser.add_argument("--bot", default="default", help="default, random, or a sheet’s search")
        parser.add_argument(
            "--against",
            default="",
            metavar="BOT",
            help="seat one --bot, in each seat in turn, against these",
        )
        parser.add_argument(
            "--set",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="change a parameter of the rules or the bot, for this run only",
        )
        parser.add_argument("--workers", metavar="N", default="1", help="processes; default: 1")
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        seed, workers = (whole_number(name, options[name]) for name in ("seed", "workers"))
        overrides, bot = _overrides(options["set"]), options["bot"]
        load_samples()
        game = named_game(options["game"])
        version = named_version(game, options["label"])
        players = _players(options["players"], version.content)
        games = _games(options["games"], version.content, [bot, options["against"]])
        summary = simulate(
            version.content,
            players=players,
            games=games,
            seed=seed,
            bot=bot,
            overrides=overrides,
            workers=workers,
            against=options["against"],
        )
        facts = [f"games {games:,}", f"players {players}", f"bot {bot}", f"seed {seed}"]
        facts += [f"against {options['against']}"] if options["against"] else []
        facts += [f"{name}={value}" for name, value in overrides.items()]
        heading = f"{game} {version.label or 'draft'} ({', '.join(facts)})"
        if has_own_sheet(version.content) and {bot, options["against"] or bot} == {"random"}:
            heading += "\nRandom play: these bots answer by chance, and do not try to win."
        lines = [heading, *_report(summary, plugin_of(version.content))]
        return Report("\n".join(lines), msgspec.to_builtins(summary))


def _players(text: str | None, content: Content) -> int:
    if text is not None:
        return whole_number("players", text)
    return min(plugin_of(content).players, key=lambda count: abs(count - USUAL_PLAYERS))


def _games(text: str | None, content: Content, bots: list[str]) -> int:
    if text is not None:
        return whole_number("games", text)
    own = plugin_of(content).bots
    return SEARCHED_GAMES if any(own[name].is_slow for name in bots if name in own) else USUAL_GAMES


def _overrides(settings: list[str]) -> dict[str, str]:
    overrides = {}
    for setting in settings:
        name, _, value = (part.strip() for part in setting.partition("="))
        if not name or not value:
            raise Refusal(f"--set takes NAME=VALUE, not {setting[:40]!r}.")
        if name in overrides:
            raise Refusal(f"--set names {name[:40]!r} twice.")
        overrides[name] = value
    return overrides


def _report(summary: Summary, plugin: Plugin) -> Iterator[str]:
    games = summary.games
    endings = {
        plugin.endings.get(key, key.replace("_", " ").capitalize()): f"{n / games:6.1%}  {n:,}"
        for key, n in summary.endings.items()
    }
    yield from _section("Endings", endings)
    yield from _wins(summary)
    order = [name for name in {**plugin.measures, **summary.measures} if name in summary.measures]
    sections: dict[str, dict[str, str]] = {"Means": {}}
    for name in order:
        whole, _, part = name.partition(":")
        label = plugin.measures.get(whole, whole)
        rows = sections.setdefault(label if part else "Means", {})
        rows[part or label] = _means(summary.measures[name])
    for title, rows in sections.items():
        yield from _section(title, rows)
    yield ""
    if summary.capped:
        yield f"A limit on length stopped {summary.capped:,} of these games."
    yield f"{summary.decisions:,} decisions in {summary.cpu_seconds:.2f} CPU seconds."


def _wins(summary: Summary) -> Iterator[str]:
    seats = summary.wins_by_seat
    if summary.win_share is not None:
        yield f"\nThe one bot’s share of wins against the others is {summary.win_share:.1%}."
    if len(seats) > 1:
        shares = enumerate(win_shares(seats), start=1)
        rows = {f"Seat {seat}": f"{share.value:6.1%}" for seat, share in shares}
        yield from _section("Share of wins (a shared win is split)", rows)
    if (won := games_won(seats)) < summary.games or len(seats) == 1:
        yield f"\nA seat won {won:,} of the {summary.games:,} games ({won / summary.games:.1%})."


def _section(title: str, rows: dict[str, str]) -> Iterator[str]:
    if rows:
        width = max(map(len, rows))
        yield f"\n{title}"
        yield from (f"  {label:{width}}  {value}" for label, value in rows.items())


def _means(value: float | list[float | None]) -> str:
    means = value if isinstance(value, list) else [value]
    return " ".join("     –" if mean is None else f"{mean:6.2f}" for mean in means)
