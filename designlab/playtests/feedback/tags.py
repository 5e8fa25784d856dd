"""Themes that a team marks in answers, and how often each comes up."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import Prefetch, QuerySet

from designlab import limits
from designlab.designs.models import Game
from designlab.designs.versions.drafts import lock_history
from designlab.errors import Refusal
from designlab.playtests.models import Answer, Response, Tag

NAME_CHARACTERS = 40


class Recurrence(NamedTuple):
    tag: Tag
    # For each group, how many of its responses have the tag. One tester counts once.
    counts: list[int]


@transaction.atomic
def add_tags(answer: Answer, typed: str) -> None:
    """Commas part several. The same name, in any case, is the same tag."""
    game = answer.response.game
    lock_history(game)
    for name in filter(None, map(_tidy, typed.split(","))):
        tag = _find(game, name)
        if not tag and game.tags.count() >= limits.TAGS:
            raise Refusal(f"A game has at most {limits.TAGS} tags. Merge or remove some first.")
        answer.tags.add(tag or game.tags.create(name=name))


@transaction.atomic
def remove_tag(answer: Answer, name: str) -> None:
    """A tag lasts while any answer has it."""
    game = answer.response.game
    if tag := _find(game, name):
        answer.tags.remove(tag)
        game.tags.filter(pk=tag.pk, answers=None).delete()


def delete_tag(tag: Tag) -> None:
    """Takes it off every answer."""
    tag.delete()


@transaction.atomic
def rename_tag(tag: Tag, typed: str, was: str | None = None) -> Tag:
    """Taking another tag's name merges the two. `was` is the name that the person was shown."""
    lock_history(tag.game)
    if was not in (None, tag.name):
        if _tidy(typed) in (was, tag.name):
            return tag
        raise Refusal(
            f"“{was}” was renamed “{tag}” meanwhile. Rename that if you still want “{typed}”."
        )
    if not (name := _tidy(typed)) or "," in name:
        raise Refusal("A tag needs a name, with no comma in it.")
    if (other := _find(tag.game, name)) and other != tag:
        other.answers.add(*tag.answers.all())
        tag.delete()
        return other
    tag.name = name
    tag.save(update_fields=["name"])
    return tag


def recurrences(game: Game, groups: Sequence[Iterable[int]]) -> list[Recurrence]:
    """`groups` hold response ids. The commonest tag comes first."""
    pairs = Tag.answers.through.objects.filter(tag__game=game)
    tagged: dict[int, list[int]] = {}
    for tag_id, response_id in set(pairs.values_list("tag", "answer__response")):
        tagged.setdefault(response_id, []).append(tag_id)
    counts = [Counter(tag for pk in group for tag in tagged.get(pk, ())) for group in groups]
    rows = [Recurrence(tag, [seen[tag.pk] for seen in counts]) for tag in game.tags.all()]
    return sorted((row for row in rows if any(row.counts)), key=lambda row: -sum(row.counts))


def tag_names_by_answer(game: Game) -> dict[int, list[str]]:
    names: dict[int, list[str]] = {}
    for answer_id, name in game.tags.values_list("answers", "name"):
        names.setdefault(answer_id, []).append(name)
    return names


def with_tags(responses: QuerySet[Response]) -> QuerySet[Response]:
    """For a page of responses: the query names each of their answers."""
    return responses.prefetch_related(tag_lists("answers__tags"))


def tag_lists(path: str) -> Prefetch:
    return Prefetch(path, to_attr="tag_list")


def _tidy(typed: str) -> str:
    name = " ".join(typed.replace("\0", "").split())
    if len(name) > NAME_CHARACTERS:
        raise Refusal(f"A tag has at most {NAME_CHARACTERS} characters.")
    return name


def _find(game: Game, name: str) -> Tag | None:
    return next((tag for tag in game.tags.all() if tag.name.casefold() == name.casefold()), None)
