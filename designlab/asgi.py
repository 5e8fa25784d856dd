"""Django runs synchronously on a few threads: its async path would hold one per request."""

import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "designlab.settings")

application = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=8)
