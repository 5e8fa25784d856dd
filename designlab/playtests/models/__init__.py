from designlab.playtests.models.feedback import Answer, FeedbackLink, Response
from designlab.playtests.models.patches import Patch
from designlab.playtests.models.playtests import Playtest, Seat, Tester
from designlab.playtests.models.uploads import Upload

__all__ = ["Answer", "FeedbackLink", "Patch", "Playtest", "Response", "Seat", "Tester", "Upload"]
