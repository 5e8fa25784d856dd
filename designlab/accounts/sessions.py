"""Django's database sessions, read with a prepared query."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from designlab.prepared import Prepared

_with_key = Prepared(lambda key: Session.objects.filter(session_key=key), str)


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for session in _with_key(self.session_key or ""):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()
