"""Live tables."""

from django.db.models import Q

from designlab.library.registry.declaration import Declaration, Erase, Export, Use
from designlab.library.registry.usual import CODE, FROM_CONTENT, LINK, SECRET, WORDS
from designlab.playtests.models import Playtest
from designlab.tables.models import Entry, Header, Moment, SeatLink, Stretch, Table

DECLARED = [
    Declaration(
        Table,
        binned_with="playtest",
        export=Export(
            "tables",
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
        uses={"end_reason": WORDS, "plugin_key": CODE, "code stream_token": SECRET},
        title="Why a table was ended",
        found_as="playtest",
        found_at="playtest",
    ),
    Declaration(
        Header,
        binned_with="table",
        export="It is written with its table, as the first line of the log.",
        uses={"document": FROM_CONTENT},
    ),
    Declaration(
        Entry,
        binned_with="table",
        export="It is written with its table, as a line of the log.",
        uses={"document": Use("A log holds every seat's secrets.", Erase.APART)},
    ),
    Declaration(SeatLink, binned_with="table", export=LINK, uses={"token": SECRET}),
    Declaration(
        Stretch,
        binned_with="playtest",
        export=Export("stretches", "kind began_at", within="playtest"),
        uses={"kind": CODE},
    ),
    Declaration(
        Moment,
        binned_with="playtest",
        export=Export(
            "moments",
            "seat kind entry seconds text photo",
            within="playtest",
            left_out={"key": "It only absorbs a double tap."},
        ),
        uses={"text": WORDS, "kind key": CODE},
        title="A moment at a table",
        found_as="playtest",
        found_at="playtest",
        # Its words can give a hand away.
        found_where=~Q(playtest__state=Playtest.State.PLAYING),
    ),
]
