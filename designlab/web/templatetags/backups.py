from django import template

from designlab.library.backup import folders

register = template.Library()


@register.simple_tag
def backup_trouble() -> str:
    return folders.trouble()
