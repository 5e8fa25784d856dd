"""Tags and filters that every template can use without loading them."""

from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno
from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from designlab.designs.markdown import render_markdown
from designlab.web.icons import ICONS

register = template.Library()


@register.filter
def markdown(text: str) -> SafeString:
    """For notes, in which a new line is meant as one."""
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
def icon(name: str) -> SafeString:
    markup = '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(markup, ICONS[name])


@register.simple_tag(takes_context=True)
def full_address(context: template.RequestContext, path: str) -> str:
    """The address that another device should use for this path."""
    request: HttpRequest = context.request
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


@register.inclusion_tag("components/qr.html", takes_context=True)
def qr_code(context: template.RequestContext, path: str) -> dict[str, Any]:
    address = full_address(context, path)
    picture = segno.make(address, micro=False).svg_inline(
        omitsize=True, dark="#000", light="#fff", title="QR code"
    )
    return {"address": address, "picture": mark_safe(picture), "reach": _reach(address)}


def _reach(address: str) -> str:
    host = urlsplit(address).hostname or ""
    try:
        ip = ip_address(host)
    except ValueError:
        return "computer" if host == "localhost" else "anywhere"
    if ip.is_loopback:
        return "computer"
    return "network" if ip.is_private else "anywhere"
