"""Forms, links and answers."""

from django.db.models import Q

from designlab.library.registry.declaration import Declaration, Erase, Export, Search, Use
from designlab.library.registry.usual import CODE, LINK, QUESTION, SECRET, SITES_OWN, WORDS
from designlab.playtests.feedback.questions import QUESTIONS
from designlab.playtests.models import (
    Answer,
    Bookmark,
    ChangeQuestions,
    ErasedResponse,
    FeedbackLink,
    Questionnaire,
    Response,
    Tag,
)
from designlab.playtests.own_questions import OWN

_IS_A_HEADING = (Q(definition="") | ~Q(question__startswith=OWN)) & ~Q(question__in=[*QUESTIONS])

DECLARED = [
    Declaration(
        FeedbackLink,
        binned_with="game playtest version",
        export=LINK,
        uses={
            "label": Use("Only editors see a blind test's link.", Erase.NAME),
            "kind form": CODE,
            "token": SECRET,
        },
        title="A blind test's link",
    ),
    Declaration(
        Response,
        binned_with="game playtest",
        export=Export(
            "responses",
            "version playtest seat tester gave_name seat_number form is_first_time group_key "
            "group_name quoted_as",
            file="feedback.toml",
            left_out={"link": LINK},
        ),
        uses={
            "form": CODE,
            "quoted_as": Use("It repeats the name of its tester.", Erase.NAME),
            "group_name": Use("Every review for a group would be found by its name.", Erase.NAME),
        },
        title="A response's signature, or the group that it was for",
    ),
    Declaration(
        Answer,
        binned_with="response",
        export=Export(
            "answers",
            "question definition text number choice origin pointer_version section_key card_key "
            "pointer_name",
            within="response",
            named_by="question",
        ),
        uses={
            "text pointer_name": WORDS,
            "choice": Use(Search.TEAM, Erase.NAME, ~Q(definition="")),
            # An imported column's heading is its question's key.
            "question": Use(QUESTION, Erase.NAME, _IS_A_HEADING),
            "definition": Use(QUESTION, Erase.NAME_IN_JSON),
            "origin section_key card_key": CODE,
        },
        title="Someone's answer",
        found_as="answer",
    ),
    Declaration(
        Tag,
        binned_with="game",
        export=Export("tags", "name answers", file="feedback.toml"),
        uses={"name": WORDS},
        title="A tag",
        found_as="answer",
        found_at="answers",
    ),
    Declaration(
        ErasedResponse,
        binned_with="game",
        export=Export("erased_responses", "", file="feedback.toml"),
    ),
    Declaration(
        Questionnaire,
        export="A form belongs to an account. Each answer holds its own question.",
        uses={
            "title": Use("A form belongs to an account, whose page lists it.", Erase.NAME),
            "document": Use(QUESTION, Erase.NAME_IN_JSON),
        },
        title="A form",
        account="account",
    ),
    Declaration(
        ChangeQuestions,
        binned_with="version",
        export=Export("change_questions", "document", within="version"),
        uses={"document": Use(QUESTION, Erase.NAME_IN_JSON)},
        title="A question about a change",
    ),
    Declaration(Bookmark, binned_with="game", export=SITES_OWN),
]
