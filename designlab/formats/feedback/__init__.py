"""Feedback gathered elsewhere: a form's table of responses, or reviews written as Q&A."""

from designlab.formats.feedback.feedback_files import read_feedback
from designlab.formats.feedback.reviews import Feedback, Review, Said

__all__ = ["Feedback", "Review", "Said", "read_feedback"]
