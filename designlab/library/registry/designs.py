"""Games, their teams, versions and cards, and printing."""

from designlab.designs.models import (
    Attachment,
    CardBase,
    CardImport,
    CardMemory,
    CardUpload,
    ColumnRename,
    FormerLabel,
    Game,
    Membership,
    RememberedMapping,
    TeamInvitation,
    Version,
    VersionContent,
)
from designlab.library.registry.declaration import Declaration, Erase, Export, Search, Use
from designlab.library.registry.usual import (
    CARD_FILE,
    CODE,
    FROM_CONTENT,
    IN_THE_VERSION,
    LINK,
    PASSING,
    PUBLISHED_WORDS,
    SECRET,
    SETTINGS,
    SITES_OWN,
    WORDS,
    neither,
)
from designlab.printing.models import PrintJob, PrintSetup

DECLARED = [
    Declaration(
        Game,
        export=Export(
            "game",
            "title slug aliases status pitch credit goals inspired_by next_step is_reference "
            "is_example min_players max_players min_minutes max_minutes min_age",
            left_out={
                "is_sample": "The site that loads it decides.",
                "copied_from": "It names another game.",
                "visibility": "A game arrives private.",
                "share_token": LINK,
            },
        ),
        uses={
            "title": Use(Search.READERS, "It is the game's own name, which Details changes."),
            "pitch credit": PUBLISHED_WORDS,
            "aliases goals inspired_by next_step": WORDS,
            "slug": neither("It is the game's address, which may have been printed."),
            "status visibility": CODE,
            "share_token": SECRET,
        },
        title="About the game",
        found_as="game",
    ),
    Declaration(Membership, binned_with="game", export=SITES_OWN, uses={"role": CODE}),
    Declaration(
        TeamInvitation, binned_with="game", export=LINK, uses={"role ending": CODE, "token": SECRET}
    ),
    Declaration(
        Attachment,
        binned_with="game",
        export=Export(
            "attachments",
            "credit is_cover",
            file="attachments.toml",
            special="name key width height",
            left_out={"uploader": SITES_OWN},
        ),
        uses={"name credit": Use("A file has no page of its own.", Erase.NAME), "key": CODE},
        title="A file's name or credit",
    ),
    Declaration(
        Version,
        binned_with="game",
        export=Export(
            "versions",
            "label parent date change_note seal edited_at wording_only target_measure fills_parent "
            "is_main is_past",
            file="versions.toml",
            named_by="label",
            special="is_draft label_key",
        ),
        uses={
            "label": Use(Search.READERS, IN_THE_VERSION),
            "change_note": PUBLISHED_WORDS,
            "label_key target_measure seal": CODE,
        },
        title="A change note",
        found_as="version",
    ),
    Declaration(
        VersionContent,
        binned_with="version",
        export="It is written with its version, as Markdown and CSV.",
        uses={"document": Use(Search.READERS, IN_THE_VERSION)},
        found_as="section",
    ),
    Declaration(
        FormerLabel,
        binned_with="version",
        export=Export("former_labels", "label_key", within="version"),
        uses={"label_key": neither("It keeps a printed address working.")},
    ),
    Declaration(
        CardMemory,
        binned_with="version",
        export="It only lets a change be undone on this site.",
        uses={"undo": FROM_CONTENT},
    ),
    Declaration(
        CardBase,
        binned_with="version",
        export="It only helps the next import on this site. Without it, an import asks.",
        uses={
            "document naming": FROM_CONTENT,
            "list_key mark follows": CODE,
            "file_name": CARD_FILE,
        },
    ),
    Declaration(
        CardImport,
        binned_with="version",
        export="It only lets an import be undone on this site.",
        uses={"document": FROM_CONTENT, "file_name": CARD_FILE},
    ),
    Declaration(
        CardUpload,
        binned_with="version",
        export="It lasts only while an import is being previewed.",
        uses={"file_name": Use(PASSING, Erase.ROWS)},
    ),
    Declaration(
        RememberedMapping,
        binned_with="game",
        export="It only helps the next import on this site. Without it, an import guesses or asks.",
        uses={"subject key document": CODE},
    ),
    Declaration(
        ColumnRename,
        binned_with="game",
        export=Export("column_renames", "version list_key name former", file="printing.toml"),
        uses={"name former": FROM_CONTENT, "list_key": CODE},
    ),
    Declaration(
        PrintSetup,
        binned_with="game",
        export=Export("print_setup", "", file="printing.toml", special="document"),
        uses={"document": SETTINGS},
    ),
    Declaration(
        PrintJob,
        binned_with="version",
        export="Print files are made again when they are asked for.",
        uses={
            "file_name notices": FROM_CONTENT,
            "order": SETTINGS,
            "digest state audience": CODE,
            "token": SECRET,
        },
    ),
]
