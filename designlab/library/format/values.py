"""A model field's value as TOML, and back."""

import datetime
import json
import math
from typing import Any
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db import models

from designlab.library.format.entries import TomlSection

# The first that fits applies, so a subclass comes before its base.
TYPES: list[tuple[type, tuple[type, ...]]] = [
    (models.BooleanField, (bool,)),
    (models.DateTimeField, (datetime.datetime,)),
    (models.DateField, (datetime.date,)),
    (models.FloatField, (float, int)),
    (models.IntegerField, (int,)),
    (models.JSONField, (dict, list, str)),
    (models.Field, (str,)),
]


def is_worth_writing(field: models.Field, value: Any) -> bool:
    """Only emptiness goes unsaid: any other default could differ in the release that reads it."""
    is_empty = value is False or value in (None, "", [], {})
    return not (is_empty and value == field.get_default()) and value is not None


def to_toml(field: models.Field, value: Any) -> Any:
    if isinstance(field, models.JSONField):
        # TOML has no null, and it moves a table's own tables to its end.
        is_plain = isinstance(value, dict | list) and all(map(_is_flat, _members(value)))
        return value if is_plain else json.dumps(value, ensure_ascii=False)
    return str(value) if isinstance(value, UUID) else value


def from_toml(field: models.Field, entry: TomlSection) -> Any:
    key = field.name
    value = entry.need(key, *next(types for kind, types in TYPES if isinstance(field, kind)))
    if isinstance(field, models.JSONField):
        return _json(field, value, entry)
    if isinstance(value, float) and not math.isfinite(value):
        raise entry.refusal(f"“{key}” must be an ordinary number.")
    if isinstance(value, datetime.datetime) and not value.tzinfo:
        value = value.replace(tzinfo=datetime.UTC)
    choices = [choice for choice, _ in field.flatchoices]
    if choices and value not in choices and not (field.blank and value == ""):
        raise entry.refusal(f"“{key}” is “{value}”, but must be one of {', '.join(choices)}.")
    try:
        value = field.to_python(value)
        field.run_validators(value)
    except (ValidationError, OverflowError) as error:
        cause = error.messages[0] if isinstance(error, ValidationError) else "It is too large."
        raise entry.refusal(f"“{key}” cannot be used. {cause}") from error
    return value


def _json(field: models.Field, value: Any, entry: TomlSection) -> Any:
    try:
        value = json.loads(value) if isinstance(value, str) else value
        json.dumps(value, allow_nan=False)
    except (ValueError, TypeError, RecursionError) as error:
        raise entry.refusal(f"“{field.name}” must hold only what JSON can: {error}.") from error
    usual = field.get_default()
    if isinstance(usual, dict | list) and type(value) is not type(usual):
        raise entry.refusal(f"“{field.name}” must be a {'table' if usual == {} else 'list'}.")
    return value


def _members(value: dict | list) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value


def _is_flat(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_is_flat, value))
    return value is not None and not isinstance(value, dict)
