"""Everything that a game's files hold. A new field is one more word here, a new model one entry.

Files that are out in the world use these names, so a name here never changes or goes.
"""

from designlab.designs.models import Attachment, ColumnRename, FormerLabel, Game, Version
from designlab.journal.models import Attempt, Evidence, Note, Problem
from designlab.library.format.kind import Kind
from designlab.library.format.logs import Tables
from designlab.library.format.playtests import Playtests
from designlab.library.format.special import Attachments, PrintSetups, Problems, Testers, Versions
from designlab.playtests.models import (
    Answer,
    ChangeQuestions,
    ErasedName,
    ErasedResponse,
    OwnMeasure,
    Patch,
    Playtest,
    Response,
    Seat,
    Tag,
    Tester,
)
from designlab.printing.models import PrintSetup
from designlab.tables.models import Moment, Stretch, Table

FORMAT = 2

ACCOUNT = "Accounts belong to a site."
LINK = "A link is a secret, and it opens only the site that made it."

GAME = Kind(
    "game",
    Game,
    "title slug aliases status pitch credit goals inspired_by next_step is_reference is_example",
    left_out={
        "is_sample": "The site that loads it decides.",
        "copied_from": "It names another game.",
        "visibility": "A game arrives private.",
        "share_token": LINK,
    },
)

# Each comes after those that it refers to.
KINDS = [
    Attachments(
        "attachments",
        Attachment,
        "credit",
        file="attachments.toml",
        special="name key width height",
        left_out={"uploader": ACCOUNT},
    ),
    Versions(
        "versions",
        Version,
        "label parent date change_note seal edited_at wording_only target_measure fills_parent "
        "is_main is_past",
        file="versions.toml",
        named_by="label",
        special="is_draft label_key",
    ),
    Kind("former_labels", FormerLabel, "label_key", within="version"),
    Kind("change_questions", ChangeQuestions, "document", within="version"),
    Kind("column_renames", ColumnRename, "version list_key name former", file="printing.toml"),
    PrintSetups("print_setup", PrintSetup, "", file="printing.toml", special="document"),
    Testers(
        "testers",
        Tester,
        "name aliases",
        file="playtests.toml",
        named_by="name",
        left_out={"account": ACCOUNT},
    ),
    Kind("measures", OwnMeasure, "key name kind is_retired", file="playtests.toml"),
    Playtests(
        "playtests",
        Playtest,
        "version source state date minutes ending notes mode options measures is_patched "
        "table_result corrections kind is_cooperative card_marks photos",
        file="playtests.toml",
        special="seat_order_known",
        left_out={"follows": "It only leads phones on to the next table."},
    ),
    Kind(
        "seats",
        Seat,
        "number tester is_bot bot_moves role team score won",
        within="playtest",
        named_by="number",
    ),
    Kind(
        "patches",
        Patch,
        "kind entry list_key key subject column before after reason is_obeyed taken_into",
        within="playtest",
    ),
    Tables(
        "tables",
        Table,
        "plugin_key started_at moved_at finished_at end_reason is_watched",
        within="playtest",
        special="length",
        left_out={
            "code": LINK,
            "stream_token": LINK,
            "revision": "It only wakes open pages.",
            "rewordings": "It only refreshes what this site keeps in memory.",
        },
    ),
    Kind("stretches", Stretch, "kind began_at", within="playtest"),
    Kind(
        "moments",
        Moment,
        "seat kind entry seconds text photo",
        within="playtest",
        left_out={"key": "It only absorbs a double tap."},
    ),
    Kind(
        "responses",
        Response,
        "version playtest seat tester gave_name seat_number form is_first_time",
        file="feedback.toml",
        left_out={"link": LINK, "sending": "It only absorbs a second try."},
    ),
    Kind(
        "answers",
        Answer,
        "question definition text number choice origin pointer_version section_key card_key "
        "pointer_name",
        within="response",
        named_by="question",
    ),
    Kind("tags", Tag, "name answers", file="feedback.toml"),
    Kind("erased_responses", ErasedResponse, "", file="feedback.toml"),
    Kind("erased_names", ErasedName, "salt digest erased_on", file="playtests.toml"),
    Kind(
        "notes",
        Note,
        "kind title date version origin tags text reason attachments",
        file="journal.toml",
        left_out={"author": ACCOUNT},
    ),
    Problems(
        "problems",
        Problem,
        "title status version origin text",
        file="journal.toml",
        special="section_key card_key",
    ),
    Kind("evidence", Evidence, "answer note playtest entry remark", within="problem"),
    Kind("attempts", Attempt, "version change verdict result origin", within="problem"),
]

# Why each of the other models has no entries.
LEFT_OUT = {
    "accounts.User": ACCOUNT,
    "accounts.Invitation": ACCOUNT,
    "designs.Membership": ACCOUNT,
    "designs.TeamInvitation": LINK,
    "designs.VersionContent": "It is written with its version, as Markdown and CSV.",
    "designs.CardBase": "It only helps the next import on this site. Without it, an import asks.",
    "designs.CardImport": "It only lets an import be undone on this site.",
    "designs.CardMemory": "It only lets a change be undone on this site.",
    "designs.CardUpload": "It lasts only while an import is being previewed.",
    "playtests.FeedbackLink": LINK,
    "playtests.Questionnaire": "A form belongs to an account. Each answer holds its own question.",
    "playtests.Bookmark": ACCOUNT,
    "playtests.Import": "It only helps the next import or undo on this site.",
    "playtests.ImportedRow": "It only helps the next import or undo on this site.",
    "playtests.Upload": "It lasts only while an import is being previewed.",
    "simulations.Simulation": "Its seed plays it again.",
    "simulations.Experiment": "It only gathers simulations.",
    "simulations.Chunk": "It lasts only while a simulation runs.",
    "printshop.PrintJob": "Print files are made again when they are asked for.",
    "tables.SeatLink": LINK,
    "tables.Header": "It is written with its table, as the first line of the log.",
    "tables.Entry": "It is written with its table, as a line of the log.",
    "library.Erasure": "It is for this site's older backups.",
    "library.Passage": "Search works it out again from the versions.",
    "library.Outline": "Search works it out again from the versions.",
    "library.LoadedSample": "It is this site's record of its own samples.",
}
