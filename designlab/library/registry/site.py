"""What never leaves this site with a game: accounts, simulations and the library's own rows."""

from designlab.accounts.models import Invitation, User
from designlab.library.models import Erasure, LoadedSample, Outline, Passage
from designlab.library.registry.declaration import Declaration
from designlab.library.registry.usual import (
    ACCOUNT,
    CODE,
    FROM_CONTENT,
    SECRET,
    SETTINGS,
    SITES_OWN,
)
from designlab.simulations.models import BalanceRun, Chunk, Experiment, Simulation

DECLARED = [
    Declaration(
        User, export=SITES_OWN, uses={"username password first_name last_name email": ACCOUNT}
    ),
    Declaration(Invitation, export=SITES_OWN, uses={"token": SECRET}),
    Declaration(
        Experiment,
        binned_with="version",
        export="It only gathers simulations.",
        uses={"title varied": FROM_CONTENT},
    ),
    Declaration(
        Simulation,
        # It plays on while only its version is in the bin.
        binned_with="version__game",
        export="Its seed plays it again.",
        uses={
            "snapshot result error": FROM_CONTENT,
            "overrides": SETTINGS,
            "fingerprint bot": CODE,
        },
    ),
    Declaration(
        Chunk,
        binned_with="simulation",
        export="It lasts only while a simulation runs.",
        uses={"tally": FROM_CONTENT},
    ),
    Declaration(
        BalanceRun,
        binned_with="version",
        export="Bots can work it out again from the version.",
        uses={
            "snapshot title evidence error": FROM_CONTENT,
            "aim": SETTINGS,
            "fingerprint knob state": CODE,
        },
    ),
    Declaration(Erasure, export="It is for this site's older backups.", uses={"document": CODE}),
    Declaration(
        Passage,
        binned_with="game",
        export="Search works it out again from the versions.",
        uses={"title text words": FROM_CONTENT, "digest kind key": CODE},
    ),
    Declaration(
        Outline,
        binned_with="content",
        export="Search works it out again from the versions.",
        uses={"document": CODE},
    ),
    Declaration(
        LoadedSample,
        export="It is this site's record of its own samples.",
        uses={"folder fingerprint": CODE},
    ),
]
