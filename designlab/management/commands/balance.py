from collections.abc import Iterator
from textwrap import fill
from typing import Any

import msgspec
from django.core.management.base import CommandParser

from designlab.analysis.balance import findings
from designlab.analysis.balance.report import report_of
from designlab.designs.lookup import named_game, named_version
from designlab.errors import Refusal
from designlab.library.samples import load_samples
from designlab.management.base import DataCommand, Report, add_json_option, whole_number
from designlab.simulations.studies.balance import Study
from designlab.stats.balance.planning import MOST_SECONDS
from designlab.stats.wording import counted, percent
from games.balance.evidence import Evidence

WIDTH = 100


class Command(DataCommand):
    help = "Have bots that try to win play a version, and report what is out of balance."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", help="its title, or the name in its address")
        parser.add_argument("label", metavar="version", help="a version's label, or draft")
        parser.add_argument(
            "--players", metavar="N", help="default: 4, or as near as the game allows"
        )
        parser.add_argument("--seconds", metavar="S", default="30", help="of play; default: 30")
        parser.add_argument("--seed", metavar="S", default="1", help="default: 1")
        add_json_option(parser)

    def run(self, **options: Any) -> Report:
        seconds, seed = _seconds(options["seconds"]), whole_number("seed", options["seed"])
        players = (
            None if options["players"] is None else whole_number("players", options["players"])
        )
        load_samples()
        game = named_game(options["game"])
        version = named_version(game, options["label"])
        study = Study(version.content, players)
        report = report_of(study.bench(str(seed)).play(Evidence(), seconds))
        data = msgspec.to_builtins(report) | {"players": study.players}
        for finding in data["findings"]:
            del finding["example"], finding["example_text"]
        heading = f"{game} {version.label or 'draft'}, for {counted(study.players, 'player')}"
        return Report("\n".join([heading, *_lines(report)]), data)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= 12 * MOST_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise Refusal(
        f"--seconds takes a number above 0, up to {12 * MOST_SECONDS:,}, not {text[:40]!r}."
    )


def _lines(report: findings.BalanceReport) -> Iterator[str]:
    yield f"{report.summary} {report.win_rate_text}".strip()
    sections = {
        "Findings": [finding.text for finding in report.findings],
        "Not settled": report.unsettled,
        "Length and endings": [_length(each) for each in report.lengths if each.games],
        "What bots cannot tell": report.limits,
    }
    for title, sentences in sections.items():
        if sentences:
            yield f"\n{title}"
            yield from (
                fill(s, WIDTH, initial_indent="- ", subsequent_indent="  ") for s in sentences
            )


def _length(length: findings.Length) -> str:
    games = counted(length.games, "game" if length.bots == "trying" else "random game")
    parts = [f"{counted(length.players, 'player')}, {games}."]
    if length.median is not None:
        spread = (
            "" if length.short == length.long else f", mostly {length.short:,} to {length.long:,}"
        )
        parts.append(f"About {counted(length.median, length.unit[:-1])}{spread}.")
    endings = (f"{label} {percent(n / length.games)}" for label, n in length.endings.items())
    return " ".join([*parts, f"{', '.join(endings)}."])
