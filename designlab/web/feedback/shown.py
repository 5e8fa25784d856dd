"""A form carries what it asked, signed, so that no later edit or playtest drops its answers."""

from django.core import signing

from designlab.playtests.feedback.link_subjects import Occasion
from designlab.playtests.feedback.questions import Form
from designlab.playtests.models import FeedbackLink
from designlab.playtests.own_questions import decode_questions, encode_questions


def seal(occasion: Occasion) -> str:
    """The same occasion always gives the same text, by which a page knows its own draft."""
    link, playtest, version, form = occasion
    ids = [record and record.pk for record in (playtest, version)]
    asked = [form.key, form.title, encode_questions(form.questions)]
    return _signer(link).sign_object([*ids, *asked], compress=True)


def unseal(link: FeedbackLink, sealed: str) -> Occasion | None:
    try:
        playtest_id, version_id, key, title, questions = _signer(link).unsign_object(sealed)
    except signing.BadSignature:
        return None
    playtest = link.playtest or link.game.playtests.filter(pk=playtest_id).first()
    # One that has been reopened is the designer's again: an answer would publish and freeze it.
    published = link.game.versions.filter(is_draft=False)
    version = playtest.version if playtest else published.filter(pk=version_id).first()
    return Occasion(link, playtest, version, Form(key, title, decode_questions(questions)))


def _signer(link: FeedbackLink) -> signing.Signer:
    return signing.Signer(salt=f"feedback form {link.pk}")
