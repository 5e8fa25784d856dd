"""What `reviews/_home.html` needs when other pages include it."""

from django import template

from designlab.groups.review_lists import reviews_awaiting

register = template.Library()

register.simple_tag(reviews_awaiting)
