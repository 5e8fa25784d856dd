"""`{% load pieces %}`: small templates that a table draws again and again with the same values."""

from typing import Any

import msgspec
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

register = template.Library()

MOST_KEPT = 3_000
LONGEST_KEPT = 4_000
_drawn: dict[bytes, SafeString] = {}


@register.simple_tag
def piece(name: str, **values: Any) -> SafeString:
    """Like `include … only`. It is kept under all that it was given, so it can tell no secret."""
    key = msgspec.json.encode([name, values], enc_hook=repr)
    if (html := _drawn.get(key)) is None:
        html = render_to_string(name, values)
        if len(_drawn) >= MOST_KEPT:
            _drawn.clear()
        if len(key) <= LONGEST_KEPT:
            _drawn[key] = html
    return html
