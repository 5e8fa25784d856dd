"""Notes and problems."""

from designlab.journal.models import Attempt, Evidence, Note, Problem
from designlab.library.registry.declaration import Declaration, Export, Search, Use
from designlab.library.registry.usual import CODE, SITES_OWN, WORDS

DECLARED = [
    Declaration(
        Note,
        binned_with="game",
        export=Export(
            "notes",
            "kind title date version origin tags text reason attachments",
            file="journal.toml",
            left_out={"author": SITES_OWN},
        ),
        uses={"title text reason tags": WORDS, "kind origin": CODE},
        title="A note",
        account="author",
        found_as="note",
    ),
    Declaration(
        Problem,
        binned_with="game",
        export=Export(
            "problems",
            "title status version origin text",
            file="journal.toml",
            special="section_key card_key",
        ),
        uses={"title text": WORDS, "status origin section_key card_key": CODE},
        title="A problem",
        found_as="problem",
    ),
    Declaration(
        Evidence,
        binned_with="problem answer note playtest",
        export=Export("evidence", "answer note playtest entry remark", within="problem"),
        uses={"remark": WORDS},
        title="A problem's evidence",
        found_as="problem",
        found_at="problem",
    ),
    Declaration(
        Attempt,
        binned_with="problem version",
        export=Export("attempts", "version change verdict result origin", within="problem"),
        uses={"change result": WORDS, "verdict": Use(Search.TEAM, CODE.erase), "origin": CODE},
        title="An attempt at a problem",
        found_as="problem",
        found_at="problem",
    ),
]
