"""What a designer counts in each play, beyond scores and minutes."""

from collections.abc import Mapping

from django.db import transaction

from designlab import limits
from designlab.designs.models import Game
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.formats.plays.log import measure_key
from designlab.playtests.models import OwnMeasure, Playtest

NAME_CHARACTERS = 60
# Room is left in a key for a number that tells it from another.
_KEY_STEM = 54

# A number, or one for each seat. Yes is 1 and no is 0.
Count = float | list[float | None]


@transaction.atomic
def add_measure(game: Game, name: str, kind: str) -> OwnMeasure:
    """Its key follows from its name, so it pools with a referee's or an import's of that name."""
    lock_history(game)
    known, name = list(game.own_measures.all()), _checked(name)
    if kind not in OwnMeasure.Kind.values:
        raise Refusal("Choose what the measure takes.", field="kind")
    if same := next((one for one in known if one.name.casefold() == name.casefold()), None):
        if same.kind != kind:
            raise _taken(same)
        change_measure(same, same.name, is_retired=False)
        return same
    _check_room(game)
    stem = key = measure_key(name)[:_KEY_STEM] or "measure"
    keys, copy = {one.key for one in known}, 1
    while key in keys:
        copy += 1
        key = f"{stem}_{copy}"
    return game.own_measures.create(key=key, name=name, kind=kind)


@transaction.atomic
def change_measure(measure: OwnMeasure, name: str, *, is_retired: bool) -> None:
    lock_history(measure.game)
    name = _checked(name)
    for other in measure.game.own_measures.exclude(pk=measure.pk):
        if other.name.casefold() == name.casefold():
            raise _taken(other)
    if measure.is_retired and not is_retired:
        _check_room(measure.game)
    measure.name, measure.is_retired = name, is_retired
    measure.save(update_fields=["name", "is_retired"])


def measures_by_key(game: Game) -> dict[str, OwnMeasure]:
    return {measure.key: measure for measure in game.own_measures.all()}


def measures_to_ask(game: Game, playtest: Playtest | None) -> list[OwnMeasure]:
    """Those in use, and any that this playtest has, unless it has them in another shape."""
    stored = playtest.measures if playtest else {}
    return [
        one
        for one in game.own_measures.all()
        if (_fits(one, stored[one.key]) if one.key in stored else not one.is_retired)
    ]


def record_counts(playtest: Playtest, counts: Mapping[str, Count | None]) -> None:
    """None clears a measure. Those left out stay as they are. Call it in a transaction."""
    locked = Playtest.with_binned.select_for_update()
    playtest.refresh_from_db(fields=["measures"], from_queryset=locked)
    untouched = {key: count for key, count in playtest.measures.items() if key not in counts}
    playtest.measures = untouched | {key: n for key, n in counts.items() if n is not None}
    playtest.save(update_fields=["measures"])


def own_counts(playtest: Playtest) -> dict[str, Count]:
    """As they are stored now, whatever this object last read."""
    stored = Playtest.with_binned.values_list("measures", flat=True).get(pk=playtest.pk)
    keys = OwnMeasure.objects.filter(game=playtest.game_id).values_list("key", flat=True)
    return {key: stored[key] for key in keys if key in stored}


def _fits(measure: OwnMeasure, count: object) -> bool:
    match measure.kind:
        case OwnMeasure.Kind.YES_NO:
            return count in (0, 1)
        case OwnMeasure.Kind.BY_SEAT:
            return isinstance(count, list)
        case _:
            return isinstance(count, int | float)


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not 1 <= len(name) <= NAME_CHARACTERS or "\0" in name:
        raise Refusal(f"Name the measure, in at most {NAME_CHARACTERS} characters.", field="name")
    return name


def _check_room(game: Game) -> None:
    if game.own_measures.filter(is_retired=False).count() >= limits.OWN_MEASURES:
        raise Refusal(f"A log asks for at most {limits.OWN_MEASURES} measures. Retire one first.")


def _taken(measure: OwnMeasure) -> Refusal:
    return Refusal(f"There is a measure called “{measure}” already.", field="name")
