from django.utils import timezone

from designlab.playtests.models import FeedbackLink, Playtest, Seat


def feedback_link(playtest: Playtest, seat: Seat | None = None) -> FeedbackLink:
    """The playtest's own link or, given a seat, the one that answers as that seat."""
    links = playtest.feedback_links.order_by("-id")
    if existing := links.filter(seat=seat).first():
        return existing
    closed_at = links.filter(seat=None).values_list("closed_at", flat=True).first()
    return links.create(game=playtest.game, playtest=playtest, seat=seat, closed_at=closed_at)


def set_feedback_open(playtest: Playtest, is_open: bool) -> None:
    """The seats' links close and reopen with the playtest's own."""
    feedback_link(playtest)
    playtest.feedback_links.update(closed_at=None if is_open else timezone.now())
