from designlab.playtests.models.feedback import Answer, FeedbackLink, Response
from designlab.playtests.models.forms import ChangeQuestions, Questionnaire
from designlab.playtests.models.patches import Patch
from designlab.playtests.models.playtests import Playtest, Seat, Tester
from designlab.playtests.models.uploads import Upload

__all__ = [
    "Answer",
    "ChangeQuestions",
    "FeedbackLink",
    "Patch",
    "Playtest",
    "Questionnaire",
    "Response",
    "Seat",
    "Tester",
    "Upload",
]
