"""What the partials in templates/feedback need: `{% load feedback %}`."""

from collections.abc import Iterable

from django import template

from designlab.playtests.feedback.questionnaires import forms_for
from designlab.playtests.feedback.questions import Form, option_label
from designlab.playtests.models import FeedbackLink

register = template.Library()


@register.filter
def option(value: object) -> str:
    return option_label(str(value))


@register.simple_tag
def forms_on_offer(link: FeedbackLink) -> Iterable[Form]:
    return forms_for(link.game, link.form).values()
