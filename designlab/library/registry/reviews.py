"""Assignments, and reviewers' own copies of their reviews."""

from designlab.groups.models import Assignment, PeerReview
from designlab.library.registry.declaration import Declaration, Use
from designlab.library.registry.groups import OF_THE_SITE
from designlab.library.registry.usual import CODE, QUESTION, neither

NOT_THE_DESIGNERS = "It is its writer's, who can erase it. A designer erases only their own copy."

DECLARED = [
    Declaration(
        Assignment,
        export=OF_THE_SITE,
        uses={"title": neither(OF_THE_SITE), "form dealt_for": CODE},
    ),
    Declaration(
        PeerReview,
        export="It names reviewers who are hidden. The designer's copy is exported, as a response.",
        uses={
            "game_title draft sent comment": Use(
                "No game's readers may find it. `search_reviews` finds it for its writer.",
                NOT_THE_DESIGNERS,
            ),
            "questions": Use(QUESTION, NOT_THE_DESIGNERS),
            "form": CODE,
        },
    ),
]
