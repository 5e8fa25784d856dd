from designlab.playtests.models.erased_names import ErasedName
from designlab.playtests.models.feedback import Answer, FeedbackLink, Response
from designlab.playtests.models.forms import ChangeQuestions, Questionnaire
from designlab.playtests.models.imports import Import, ImportedRow
from designlab.playtests.models.patches import Patch
from designlab.playtests.models.playtests import OwnMeasure, Playtest, Seat, Tester
from designlab.playtests.models.tags_and_bookmarks import Bookmark, ErasedResponse, Tag
from designlab.playtests.models.uploads import Upload

__all__ = [
    "Answer",
    "Bookmark",
    "ChangeQuestions",
    "ErasedName",
    "ErasedResponse",
    "FeedbackLink",
    "Import",
    "ImportedRow",
    "OwnMeasure",
    "Patch",
    "Playtest",
    "Questionnaire",
    "Response",
    "Seat",
    "Tag",
    "Tester",
    "Upload",
]
