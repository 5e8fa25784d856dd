from designlab.playtests.models import FeedbackLink, Playtest, Seat


def feedback_link(playtest: Playtest, seat: Seat | None = None) -> FeedbackLink:
    """The playtest's own link or, given a seat, the one that answers as that seat."""
    existing = playtest.feedback_links.filter(seat=seat).order_by("-id").first()
    return existing or FeedbackLink.objects.create(game=playtest.game, playtest=playtest, seat=seat)
