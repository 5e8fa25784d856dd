"""Every text and JSON field of every model: whether it is searched, and whether it is erased.

A test fails until a new field is here. If people type into it, it is `WORDS`.
"""

from django.db.models import Q

from designlab.library.texts.uses import Erase, Search, Texts, Use
from designlab.playtests.feedback.questions import QUESTIONS
from designlab.playtests.models import Playtest


def neither(reason: str) -> Use:
    return Use(reason, reason)


WORDS = Use(Search.TEAM, Erase.NAME)
PUBLISHED_WORDS = Use(Search.READERS, Erase.NAME)

CODE = neither("A key, a hash or one of a fixed set of choices, which nobody types.")
SECRET = neither("A secret that the site made up.")
ACCOUNT = neither("It describes an account, which no tester has.")
FROM_CONTENT = neither("It is worked out from a version's rules and cards, which are searched.")
CARD_FILE = Use("It only tells one imported file from another.", Erase.NAME)
SETTINGS = neither("Settings and numbers, with no prose.")

IN_THE_VERSION = "A played version never changes. The erasure's page lists those that name them."
A_COPY = "It repeats what is searched elsewhere."
QUESTION = "Every answer to a question would be found by its wording."
PASSING = "It is kept only for a while, and no page lists it."

TEXTS = [
    Texts("accounts.User", {"username password first_name last_name email": ACCOUNT}),
    Texts("accounts.Invitation", {"token": SECRET}),
    Texts(
        "designs.Game",
        {
            "title": Use(Search.READERS, "It is the game's own name, which Details changes."),
            "pitch credit": PUBLISHED_WORDS,
            "aliases goals inspired_by next_step": WORDS,
            "slug": neither("It is the game's address, which may have been printed."),
            "status visibility": CODE,
            "share_token": SECRET,
        },
        title="About the game",
        game="pk",
        found_as="game",
    ),
    Texts("designs.Membership", {"role": CODE}),
    Texts("designs.TeamInvitation", {"role ending": CODE, "token": SECRET}),
    Texts(
        "designs.Version",
        {
            "label": Use(Search.READERS, IN_THE_VERSION),
            "change_note": PUBLISHED_WORDS,
            "label_key target_measure seal": CODE,
        },
        title="A change note",
        game="game",
        found_as="version",
    ),
    Texts(
        "designs.VersionContent",
        {"document": Use(Search.READERS, IN_THE_VERSION)},
        found_as="section",
    ),
    Texts("designs.FormerLabel", {"label_key": neither("It keeps a printed address working.")}),
    Texts(
        "designs.Attachment",
        {"name credit": Use("A file has no page of its own.", Erase.NAME), "key": CODE},
        title="A file's name or credit",
        game="game",
    ),
    Texts("designs.CardMemory", {"undo": FROM_CONTENT}),
    Texts(
        "designs.CardBase",
        {"document naming": FROM_CONTENT, "list_key mark follows": CODE, "file_name": CARD_FILE},
        game="version__game",
    ),
    Texts(
        "designs.CardImport",
        {"document": FROM_CONTENT, "file_name": CARD_FILE},
        game="version__game",
    ),
    Texts("designs.CardUpload", {"file_name": Use(PASSING, Erase.ROWS)}, game="version__game"),
    Texts("designs.ColumnRename", {"name former": FROM_CONTENT, "list_key": CODE}),
    Texts("printshop.PrintSetup", {"document": SETTINGS}),
    Texts(
        "printshop.PrintJob",
        {
            "file_name notices": FROM_CONTENT,
            "order": SETTINGS,
            "digest state audience": CODE,
            "token": SECRET,
        },
    ),
    Texts(
        "playtests.Tester",
        {"name aliases": Use(Search.TEAM, Erase.APART)},
        found_as="playtest",
        found_at="seats__playtest",
    ),
    Texts(
        "playtests.OwnMeasure",
        {"name": Use("It is a heading on every playtest.", Erase.NAME), "key kind": CODE},
        title="A measure's name",
        game="game",
    ),
    Texts(
        "playtests.Playtest",
        {
            "ending notes": WORDS,
            "table_result corrections": Use(A_COPY, Erase.NAME_IN_JSON),
            "options measures card_marks": SETTINGS,
            "source state kind mode": CODE,
        },
        title="A playtest",
        game="game",
        found_as="playtest",
    ),
    Texts(
        "playtests.Seat",
        {"role team": WORDS},
        title="A seat",
        game="playtest__game",
        found_as="playtest",
        found_at="playtest",
    ),
    Texts(
        "playtests.Patch",
        {
            "subject before after reason": WORDS,
            "column": FROM_CONTENT,
            "kind list_key key": CODE,
        },
        title="A change made in play",
        game="playtest__game",
        found_as="playtest",
        found_at="playtest",
        # An override can say what one seat alone has seen.
        found_where=~Q(kind="override", playtest__state=Playtest.State.PLAYING),
    ),
    Texts(
        "playtests.FeedbackLink",
        {
            "label": Use("Only editors see a blind test's link.", Erase.NAME),
            "kind form": CODE,
            "token": SECRET,
        },
        title="A blind test's link",
        game="game",
    ),
    Texts("playtests.ErasedName", {"salt digest": CODE}),
    Texts("playtests.Response", {"form": CODE}),
    Texts(
        "playtests.Answer",
        {
            "text pointer_name": WORDS,
            "choice": Use(Search.TEAM, Erase.NAME, ~Q(definition="")),
            # An imported column's heading is its question's key.
            "question": Use(QUESTION, Erase.NAME, Q(definition="") & ~Q(question__in=[*QUESTIONS])),
            "definition": Use(QUESTION, Erase.NAME_IN_JSON),
            "origin section_key card_key": CODE,
        },
        title="Someone's answer",
        game="response__game",
        found_as="answer",
    ),
    Texts(
        "playtests.Tag",
        {"name": WORDS},
        title="A tag",
        game="game",
        found_as="answer",
        found_at="answers",
    ),
    Texts(
        "playtests.Questionnaire",
        {
            "title": Use("A form belongs to an account, whose page lists it.", Erase.NAME),
            "document": Use(QUESTION, Erase.NAME_IN_JSON),
        },
        title="A form",
        account="account",
    ),
    Texts(
        "playtests.ChangeQuestions",
        {"document": Use(QUESTION, Erase.NAME_IN_JSON)},
        title="A question about a change",
        game="version__game",
    ),
    Texts("playtests.Import", {"kind": CODE}),
    Texts(
        "playtests.ImportedRow",
        {
            "before": Use("It is what an import replaced, kept only for Undo.", Erase.NAME_IN_JSON),
            "digest fingerprint download added_as after": CODE,
        },
        title="What an import replaced",
        game="saved_by__game",
    ),
    Texts("playtests.Upload", {"file_name": Use(PASSING, Erase.ROWS)}, game="game"),
    Texts(
        "tables.Table",
        {"end_reason": WORDS, "plugin_key": CODE, "code stream_token": SECRET},
        title="Why a table was ended",
        game="playtest__game",
        found_as="playtest",
        found_at="playtest",
    ),
    Texts("tables.Header", {"document": FROM_CONTENT}),
    Texts("tables.Entry", {"document": Use("A log holds every seat's secrets.", Erase.APART)}),
    Texts("tables.SeatLink", {"token": SECRET}),
    Texts("tables.Stretch", {"kind": CODE}),
    Texts(
        "tables.Moment",
        {"text": WORDS, "kind key": CODE},
        title="A moment at a table",
        game="playtest__game",
        found_as="playtest",
        found_at="playtest",
        # Its words can give a hand away.
        found_where=~Q(playtest__state=Playtest.State.PLAYING),
    ),
    Texts("simulations.Experiment", {"title varied": FROM_CONTENT}),
    Texts(
        "simulations.Simulation",
        {"snapshot result error": FROM_CONTENT, "overrides": SETTINGS, "fingerprint bot": CODE},
    ),
    Texts("simulations.Chunk", {"tally": FROM_CONTENT}),
    Texts(
        "journal.Note",
        {"title text reason tags": WORDS, "kind origin": CODE},
        title="A note",
        game="game",
        account="author",
        found_as="note",
    ),
    Texts(
        "journal.Problem",
        {"title text": WORDS, "status origin section_key card_key": CODE},
        title="A problem",
        game="game",
        found_as="problem",
    ),
    Texts(
        "journal.Evidence",
        {"remark": WORDS},
        title="A problem's evidence",
        game="problem__game",
        found_as="problem",
        found_at="problem",
        found_where=Q(
            note__binned_at=None,
            playtest__binned_at=None,
            answer__response__binned_at=None,
            answer__response__playtest__binned_at=None,
        ),
    ),
    Texts(
        "journal.Attempt",
        {"change result": WORDS, "verdict": Use(Search.TEAM, CODE.erase), "origin": CODE},
        title="An attempt at a problem",
        game="problem__game",
        found_as="problem",
        found_at="problem",
        found_where=Q(version__binned_at=None),
    ),
    Texts("library.Erasure", {"document": CODE}),
    Texts("library.Passage", {"title text words": FROM_CONTENT, "digest kind key": CODE}),
    Texts("library.Outline", {"document": CODE}),
    Texts("library.LoadedSample", {"folder fingerprint": CODE}),
]
