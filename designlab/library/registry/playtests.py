"""Playtests, their testers, and imports of them."""

from django.db.models import Q

from designlab.library.registry.declaration import Declaration, Erase, Export, Search, Use
from designlab.library.registry.usual import (
    A_COPY,
    CODE,
    FROM_CONTENT,
    PASSING,
    SETTINGS,
    SITES_OWN,
    WORDS,
)
from designlab.playtests.models import (
    ErasedName,
    Import,
    ImportedRow,
    OwnMeasure,
    Patch,
    Playtest,
    Seat,
    Tester,
    Upload,
)

DECLARED = [
    Declaration(
        Tester,
        export=Export(
            "testers",
            "name aliases",
            file="playtests.toml",
            named_by="name",
            left_out={"account": SITES_OWN},
        ),
        uses={"name aliases": Use(Search.TEAM, Erase.APART)},
        found_as="playtest",
        found_at="seats__playtest",
    ),
    Declaration(
        OwnMeasure,
        binned_with="game",
        export=Export("measures", "key name kind is_retired", file="playtests.toml"),
        uses={"name": Use("It is a heading on every playtest.", Erase.NAME), "key kind": CODE},
        title="A measure's name",
    ),
    Declaration(
        Playtest,
        binned_with="game",
        export=Export(
            "playtests",
            "version source state date minutes ending notes mode options measures is_patched "
            "table_result corrections kind is_cooperative card_marks photos group_key",
            file="playtests.toml",
            special="seat_order_known",
            left_out={"follows": "It only leads phones on to the next table."},
        ),
        uses={
            "ending notes": WORDS,
            "table_result corrections": Use(A_COPY, Erase.NAME_IN_JSON),
            "options measures card_marks": SETTINGS,
            "source state kind mode": CODE,
        },
        title="A playtest",
        found_as="playtest",
    ),
    Declaration(
        Seat,
        binned_with="playtest",
        export=Export(
            "seats",
            "number tester is_bot bot_moves role team score won",
            within="playtest",
            named_by="number",
        ),
        uses={"role team": WORDS},
        title="A seat",
        found_as="playtest",
        found_at="playtest",
    ),
    Declaration(
        Patch,
        binned_with="playtest",
        export=Export(
            "patches",
            "kind entry list_key key subject column before after reason is_obeyed taken_into",
            within="playtest",
        ),
        uses={
            "subject before after reason": WORDS,
            "column": FROM_CONTENT,
            "kind list_key key": CODE,
        },
        title="A change made in play",
        found_as="playtest",
        found_at="playtest",
        # An override can say what one seat alone has seen.
        found_where=~Q(kind="override", playtest__state=Playtest.State.PLAYING),
    ),
    Declaration(
        ErasedName,
        binned_with="game",
        export=Export("erased_names", "salt digest erased_on", file="playtests.toml"),
        uses={"salt digest": CODE},
    ),
    Declaration(
        Import,
        binned_with="game",
        export="It only helps the next import or undo on this site.",
        uses={"kind": CODE},
    ),
    Declaration(
        ImportedRow,
        binned_with="saved_by playtest response",
        export="It only helps the next import or undo on this site.",
        uses={
            "before": Use("It is what an import replaced, kept only for Undo.", Erase.NAME_IN_JSON),
            "digest fingerprint download added_as after": CODE,
        },
        title="What an import replaced",
    ),
    Declaration(
        Upload,
        binned_with="game",
        export="It lasts only while an import is being previewed.",
        uses={"file_name": Use(PASSING, Erase.ROWS)},
    ),
]
