"""Turning a playtest's patches into a draft of the next version."""

import copy
import re
from collections.abc import Collection
from typing import NamedTuple

from django.db import transaction
from msgspec.structs import replace

from designlab import limits
from designlab.designs.content import Content, Parameter
from designlab.designs.models import Version
from designlab.designs.rules.sections import split_sections, with_rules
from designlab.designs.versions.drafts import draft_from, edit_draft, working_draft
from designlab.designs.versions.publishing import suggest_change_note
from designlab.errors import Refusal
from designlab.playtests.models import Patch, Playtest
from designlab.playtests.patches.making import (
    Target,
    blank_patch,
    in_force,
    rule_patches,
    with_patch,
)

HEADING = "Rules added in play"
_MARKDOWN = re.compile(r"[\\*`\[<]|^[#>+-]|(?<=\d)[.)](?= )|(?<!\w)_")


class Drafted(NamedTuple):
    draft: Version
    # What could not be taken, and what replaced an edit that the draft already had.
    notices: list[str]


@transaction.atomic
def draft_patches(playtest: Playtest, chosen: Collection[int]) -> Drafted:
    """They join the draft that follows the version played, if one is waiting. Safe to repeat."""
    patches = in_force(patch for patch in rule_patches(playtest) if patch.pk in chosen)
    if not patches:
        raise Refusal("Tick at least one patch.")
    played = playtest.version.content if playtest.version else Content()
    draft = draft_from(playtest.version) if playtest.version else working_draft(playtest.game)
    note, notices, taken = [suggest_change_note(draft)], [], []

    def change(content: Content) -> Content:
        for patch in patches:
            content = _with_parameter(content, patch)
            now = _value(content, patch)
            if now is None and not patch.removes_card:
                notices.append(
                    f"The draft no longer has what “{patch}” changes, so it is left out."
                )
                continue
            taken.append(patch.pk)
            changed = _taken(content, patch)
            if changed != content:
                note.append(_note_line(patch, now or ""))
                if now and now != _value(played, patch):
                    notices.append(f"“{patch}” replaced “{now}”, which the draft had.")
            content = changed
        return content

    edit_draft(draft, change)
    draft.change_note = "\n".join(filter(None, note))[: limits.TEXT_CHARACTERS]
    draft.save(update_fields=["change_note"])
    playtest.patches.filter(pk__in=taken).update(taken_into=draft)
    return Drafted(draft, notices)


def _value(content: Content, patch: Patch) -> str | None:
    try:
        return blank_patch(content, Target(patch.list_key, patch.key, patch.column)).before
    except Refusal:
        return None


def _with_parameter(content: Content, patch: Patch) -> Content:
    """A parameter that was left to the referee's default is now the version's own."""
    if patch.kind != Patch.Kind.PARAMETER or _value(content, patch) is not None:
        return content
    added = Parameter(patch.key, patch.before, patch.subject)
    return replace(content, parameters=(*content.parameters, added))


def _taken(content: Content, patch: Patch) -> Content:
    if patch.kind == Patch.Kind.RULE:
        return _with_rule(content, patch.after)
    if patch.removes_card:
        lists = (
            replace(one, cards=tuple(card for card in one.cards if card.key != patch.key))
            if one.key == patch.list_key
            else one
            for one in content.card_lists
        )
        return replace(content, card_lists=tuple(lists))
    content = with_patch(content, patch)
    return replace(content, parameters=tuple(map(_among_its_choices, content.parameters)))


def _among_its_choices(parameter: Parameter) -> Parameter:
    if parameter.choices and parameter.value not in parameter.choices:
        return replace(parameter, choices=(*parameter.choices, parameter.value))
    return parameter


def _with_rule(content: Content, words: str) -> Content:
    bullet = "- " + _MARKDOWN.sub(r"\\\g<0>", " ".join(words.split()))
    if bullet in content.rules.splitlines():
        return content
    sections = split_sections(content.rules)
    for section in sections:
        if section.heading == HEADING:
            gap = "\n" if section.body else "\n\n"
            rules = content.rules.replace(section.text, section.text + gap + bullet, 1)
            return with_rules(content, rules)
    # The first heading is usually the game's title.
    levels = [section.level for section in sections if section.level]
    marks = "#" * min(levels[1:] or levels or [1])
    return with_rules(
        content, f"{content.rules.rstrip()}\n\n{marks} {HEADING}\n\n{bullet}\n".lstrip("\n")
    )


def _note_line(patch: Patch, before: str) -> str:
    as_drafted = copy.copy(patch)
    as_drafted.before = before
    lead = "New rule: " if patch.kind == Patch.Kind.RULE else ""
    return " ".join(_sentence(text) for text in (f"{lead}{as_drafted}", patch.reason) if text)


def _sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith((".", "!", "?")) else f"{text}."
