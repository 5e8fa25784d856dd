"""Tags and filters that every template can use without loading them."""

from functools import cache, lru_cache
from threading import Lock
from typing import Any

import segno
from cachetools import LRUCache, cached
from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from designlab.designs.rules.markdown import render_markdown
from designlab.web.addresses import public_address, reach_of
from designlab.web.icons import ICONS
from designlab.web.middleware import LOADS_PLOTLY
from designlab.web.typed_text import unsaved_in

register = template.Library()


@register.filter
def markdown(text: str) -> SafeString:
    """For notes, in which a new line is meant as one."""
    return _note_html(str(text))


@cached(LRUCache(4_000_000, getsizeof=lambda html: 4_000 + len(html)), lock=Lock())
def _note_html(text: str) -> SafeString:
    return mark_safe(render_markdown(text, keep_lines=True))


@register.filter
def number(value: float | None) -> str:
    """12 for 12.0, and nothing for a blank: it is never zero."""
    return "" if value is None else f"{value + 0.0:.10g}"


@register.filter
def counted(count: int, noun: str) -> str:
    """`3|counted:"playtest"`, or `3|counted:"copy,copies"`."""
    singular, _, plural = noun.partition(",")
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    markup = '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(markup, ICONS[name])


@register.simple_tag(takes_context=True)
def full_address(context: template.RequestContext, path: str) -> str:
    """The address that another device should use for this path."""
    return public_address(context.request, path)


@register.simple_tag(takes_context=True)
def address_reach(context: template.RequestContext) -> str:
    return reach_of(public_address(context.request))


@register.simple_tag(takes_context=True)
def qr_picture(context: template.RequestContext, path: str) -> SafeString:
    return _qr_svg(full_address(context, path))


@lru_cache(maxsize=256)
def _qr_svg(address: str) -> SafeString:
    """A host's page is redrawn at every move, with the same codes."""
    code = segno.make(address, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, dark="#000", light="#fff", title="QR code"))


@register.inclusion_tag("components/qr.html", takes_context=True)
def qr_code(context: template.RequestContext, path: str) -> dict[str, Any]:
    address = full_address(context, path)
    return {"address": address, "picture": qr_picture(context, path), "reach": reach_of(address)}


@register.simple_tag(takes_context=True)
def plotly_script(context: template.RequestContext) -> SafeString:
    context.request.META[LOADS_PLOTLY] = True
    return format_html('<script src="{}" defer></script>', static("plotly/plotly.min.js"))


@register.simple_tag(takes_context=True)
def unsaved_sentences(context: template.Context) -> list[str]:
    request = context.get("request")
    return unsaved_in(request) if request else context.get("unsaved") or []
