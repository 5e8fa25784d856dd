"""A form carries what it asked, signed, so that no later edit or playtest drops its answers."""

from django.core import signing

from designlab.playtests.models import FeedbackLink
from designlab.playtests.occasions import Occasion
from designlab.playtests.own_questions import decode_questions, encode_questions
from designlab.playtests.questions import Form


def seal(occasion: Occasion) -> str:
    link, playtest, version, form = occasion
    ids = [record and record.pk for record in (playtest, version)]
    asked = [form.key, form.title, encode_questions(form.questions)]
    return signing.dumps([*ids, *asked], salt=_salt(link), compress=True)


def unseal(link: FeedbackLink, sealed: str) -> Occasion | None:
    try:
        playtest_id, version_id, key, title, questions = signing.loads(sealed, salt=_salt(link))
    except signing.BadSignature:
        return None
    playtest = link.game.playtests.filter(pk=playtest_id).first()
    version = playtest.version if playtest else link.game.versions.filter(pk=version_id).first()
    return Occasion(link, playtest, version, Form(key, title, decode_questions(questions)))


def _salt(link: FeedbackLink) -> str:
    return f"feedback form {link.pk}"
