"""Who has tested a game, and mending that list: renaming and merging.

A tester belongs to an account, and may have played several of its games. Each change takes the
games that the person making it owns, and leaves the others as they were.
"""

import datetime
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from django.db import transaction
from django.db.models import Q, QuerySet
from rapidfuzz.distance import OSA

from designlab.accounts.models import User
from designlab.designs.binning import outside_bin
from designlab.designs.models import Game, Role
from designlab.errors import Refusal
from designlab.playtests.models import Playtest, Response, Seat, Tester
from designlab.playtests.testers.register import forget_unused, met_in_group, testers_of, tidy_name

MOST_ALIASES = 30


@dataclass
class Turnout:
    """What one tester has done in one game, outside the bin."""

    tester: Tester
    label: str
    playtests: set[int] = field(default_factory=set)
    won: set[int] = field(default_factory=set)
    last_played: datetime.date | None = None
    responses: int = 0


def turnouts_of(game: Game) -> list[Turnout]:
    labels = labels_of(game)
    records = {one.pk: Turnout(one, labels.get(one.pk, one.name)) for one in testers_of(game)}
    # Someone who first answers while this is being read has no record.
    testers = testers_of(game).filter(pk__lte=max(records, default=0))
    seats = Seat.objects.filter(playtest__in=game.playtests.all(), tester__in=testers)
    for pk, playtest, won, date in seats.values_list("tester", "playtest", "won", "playtest__date"):
        record = records[pk]
        record.playtests.add(playtest)
        record.won.update([playtest] if won else [])
        record.last_played = max(filter(None, (record.last_played, date)), default=None)
    responses = game.responses.filter(outside_bin(Response), tester__in=testers)
    for pk in responses.values_list("tester", flat=True):
        records[pk].responses += 1
    return sorted(records.values(), key=lambda record: _plain(record.tester.name))


def labels_of(game: Game) -> dict[int, str]:
    """By tester's id, their name. Of two with one name, it says who came through a group."""
    testers = testers_of(game).annotate(is_from_group=met_in_group())
    rows = list(testers.values_list("pk", "name", "is_from_group"))
    uses = Counter(name.casefold() for _, name, _ in rows)
    return {
        pk: f"{name} (from a group)" if is_from_group and uses[name.casefold()] > 1 else name
        for pk, name, is_from_group in rows
    }


def likely_duplicates(records: Sequence[Turnout]) -> Iterator[tuple[Turnout, Turnout]]:
    """People with like names who never sat together. The one with fewer plays comes first."""
    by_initial = defaultdict(list)
    for record in records:
        name = _plain(record.tester.name)
        by_initial[name[:1]].append((name, record))
    for group in by_initial.values():
        for (name, one), (other_name, other) in combinations(group, 2):
            if _are_alike(name, other_name) and one.playtests.isdisjoint(other.playtests):
                is_rarer = len(one.playtests) <= len(other.playtests)
                yield (one, other) if is_rarer else (other, one)


def games_owned_by(user: User) -> QuerySet[Game]:
    return Game.with_binned.filter(memberships__user=user, memberships__role=Role.OWNER)


def games_tested(tester: Tester, games: QuerySet[Game]) -> QuerySet[Game]:
    seated = Q(pk__in=tester.seats.values("playtest__game"))
    answered = Q(pk__in=Response.with_binned.filter(tester=tester).values("game"))
    return games.filter(seated | answered).order_by("title")


def played_together(one: Tester, other: Tester, games: QuerySet[Game]) -> int:
    playtests = Playtest.objects.filter(game__in=games, seats__tester=one)
    return playtests.filter(seats__tester=other).distinct().count()


@transaction.atomic
def rename_tester(
    tester: Tester, games: QuerySet[Game], name: str, aliases: Sequence[str]
) -> Tester:
    if not (name := tidy_name(name)):
        raise Refusal("Enter a name.", field="name")
    others = [tidy_name(alias, "aliases") for alias in aliases]
    if len(others) > MOST_ALIASES:
        raise Refusal(f"Give at most {MOST_ALIASES} other names.", field="aliases")
    new = [each for each in (name, *others) if each and not tester.answers_to(each)]
    for game in games_tested(tester, games):
        for other in testers_of(game).exclude(pk=tester.pk):
            if taken := next(filter(other.answers_to, new), None):
                raise Refusal(
                    f"“{taken}” already means another tester of {game}. If they are one person, "
                    "merge the two.",
                    field="name" if taken == name else "aliases",
                )
    return _named(tester, games, [name, *others])


@transaction.atomic
def merge_testers(duplicate: Tester, kept: Tester, games: QuerySet[Game]) -> Tester:
    """The duplicate's names become aliases, so that later logs and imports find this person."""
    if duplicate == kept:
        raise Refusal("Choose two different testers.")
    kept = _named(kept, games, [*kept.names, *duplicate.names])
    hand_over(duplicate, kept, games)
    return kept


def hand_over(tester: Tester, heir: Tester | None, games: QuerySet[Game]) -> None:
    Seat.objects.filter(tester=tester, playtest__game__in=games).update(tester=heir)
    Response.with_binned.filter(tester=tester, game__in=games).update(tester=heir)
    forget_unused([tester.pk])


def _named(tester: Tester, games: QuerySet[Game], names: Sequence[str]) -> Tester:
    if games_tested(tester, Game.with_binned.exclude(pk__in=games)).exists():
        shared, tester = tester, Tester.objects.create(account=tester.account)
        hand_over(shared, tester, games)
    unique: dict[str, str] = {}
    for name in filter(None, names):
        unique.setdefault(name.casefold(), name)
    tester.name, *aliases = unique.values()
    tester.aliases = "\n".join(aliases)
    tester.save(update_fields=["name", "aliases"])
    return tester


def _plain(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if letter.isalnum() or letter == " ")


def _are_alike(one: str, other: str) -> bool:
    """Ana and Ána; Sam and Samantha; Jon and John. Not Ana B and Ana C, who were told apart."""
    short, long = sorted((one, other), key=len)
    if short == long or (len(short) > 2 and long.startswith(short)):
        return not long[len(short) :].isdecimal()
    is_told_apart = len(short.rpartition(" ")[2]) < 3 or any(map(str.isdecimal, long))
    return len(long) > 3 and not is_told_apart and OSA.distance(short, long) == 1
