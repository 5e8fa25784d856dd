"""`{% load numbers %}`: the rows under a chart, of which one page can have thousands."""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from designlab.analysis.panels import PanelRow

register = template.Library()


@register.filter
def as_rows(rows: Iterable[PanelRow]) -> SafeString:
    """A template's loop takes ten times as long."""
    return mark_safe("\n".join(map(_row, rows)))


def _row(row: PanelRow) -> str:
    name = escape(row.name)
    heading = f'<a href="{escape(row.url)}">{name}</a>' if row.url else name
    cells = "".join([f"<td>{escape(cell)}</td>" for cell in row.cells])
    return f'<tr><th scope="row">{heading}</th>{cells}</tr>'
