"""The odds of a hand and of a roll, in two versions side by side."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from msgspec import structs

from designlab.designs.cards.fields import folded
from designlab.designs.cards.finding import matching
from designlab.designs.models import Version
from designlab.designs.rules.placeholders import fill_card
from designlab.errors import Refusal
from designlab.stats.odds import Chances, at_least, dice_totals, matches_in_hand, mean, percent
from designlab.web import access
from designlab.web.access import Level
from designlab.web.cards.odds_conditions import remarks_on

USUAL = {"hand": "5", "at_least": "1", "dice": "2d6", "target": "7"}
MOST_ROWS = 40


class OddsForm(forms.Form):
    list = forms.ChoiceField(required=False)
    q = forms.CharField(
        required=False,
        max_length=500,
        label="Cards that count",
        help_text="Words, or conditions such as: Type = Spell, Cost < 3. Blank is not zero.",
    )
    at_least = forms.IntegerField(min_value=0, max_value=100)
    hand = forms.CharField(max_length=100, label="In a hand of")
    dice = forms.CharField(max_length=100, label="Dice")
    other_dice = forms.CharField(max_length=100, required=False, label="Other dice")
    target = forms.IntegerField(min_value=-9999, max_value=9999, label="Total of at least")


class VersionOdds(NamedTuple):
    label: str
    about: str
    # Empty when there is nothing to work out, and `about` says why.
    chances: Chances
    remarks: Sequence[str] = ()


Answer = tuple[str, Chances, Sequence[str]]


@require_safe
def odds(request: HttpRequest, slug: str) -> HttpResponse:
    game = access.game_for(request, slug, Level.READER)
    ref = request.GET.get("b")
    b = access.version_for(request, game, ref) if ref else access.default_version(request, game)
    ref = request.GET.get("a")
    a = access.version_for(request, game, ref) if ref else b and b.parent
    shown = list(dict.fromkeys(version for version in (a, b) if version))
    lists = {one.key: one.name for version in shown for one in version.content.card_lists}
    asked = USUAL | dict(request.GET.items())
    if asked.get("list") not in lists:
        asked["list"] = next((one.key for v in shown[::-1] for one in v.content.card_lists), "")
    form = OddsForm(asked)
    form.fields["list"].choices = list(lists.items())  # type: ignore[attr-defined]
    context: dict[str, Any] = {"game": game, "a": a or b, "b": b, "form": form, "lists": lists}
    context["versions"] = access.versions_for(request, game)
    if form.is_valid():
        context |= _answers(shown, lists, form.cleaned_data)
    return render(request, "cards/odds.html", context)


def _answers(shown: list[Version], lists: dict[str, str], asked: dict[str, Any]) -> dict[str, Any]:
    hands = [_side(str(v), _hand, v, lists, asked) for v in shown if lists]
    sides: list[Version | None] = [*shown] or [None]
    dice = [(sides[0], asked["dice"]), (sides[-1], asked["other_dice"] or asked["dice"])]
    rolls = [_side(str(v or written), _roll, v, written) for v, written in dict.fromkeys(dice)]
    return {"hands": _table(hands, asked["at_least"]), "rolls": _table(rolls, asked["target"])}


def _side(label: str, work: Callable[..., Answer], *arguments: Any) -> VersionOdds:
    try:
        return VersionOdds(label, *work(*arguments))
    except Refusal as refusal:
        return VersionOdds(label, str(refusal), {})


def _filled(text: str, version: Version | None) -> str:
    """With the version's value for each parameter that it names."""
    values = {one.name: one.value for one in version.content.parameters} if version else {}
    return re.sub(r"\w+", lambda word: values.get(word[0], word[0]), text)


def _hand(version: Version, names: dict[str, str], asked: dict[str, Any]) -> Answer:
    key, lists = asked["list"], version.content.card_lists
    alike = [one for one in lists if one.key == key]
    alike += [one for one in lists if folded(one.name) == folded(names[key])]
    if not alike:
        raise Refusal(f"It has no list “{names[key]}”.")
    size = _filled(asked["hand"], version)
    if not re.fullmatch(r"\d{1,6}", size):
        raise Refusal(f"“{size}” is not a number of cards, or a parameter that holds one.")
    # As players see them, with each parameter's value in its place.
    cards = tuple(fill_card(card, version.content.parameters) for card in alike[0].cards)
    dealt = structs.replace(alike[0], cards=cards)
    remarks = remarks_on(dealt, asked["q"])
    hits = sum(card.quantity for card in matching(dealt, asked["q"]))
    about = f"{hits:,} of {dealt.copies:,} cards count; hand of {size}"
    return about, matches_in_hand(dealt.copies, hits, int(size)), remarks


def _roll(version: Version | None, written: str) -> Answer:
    dice = _filled(written, version)
    return dice, dice_totals(dice), ()


def _table(sides: list[VersionOdds], wanted: int) -> dict[str, Any]:
    known = [side for side in sides if side.chances]
    numbers = sorted({number for side in known for number in side.chances})
    step = len(numbers) // MOST_ROWS + 1
    rows = []
    for number in (n for n in numbers if (n - wanted) % step == 0):
        chances = (at_least(side.chances, number) for side in known)
        rows.append((number, [(percent(chance), round(chance * 100)) for chance in chances]))
    figures = [
        (side, side.chances and percent(at_least(side.chances, wanted)), mean(side.chances))
        for side in sides
    ]
    return {"figures": figures, "known": known, "rows": rows, "wanted": wanted}
