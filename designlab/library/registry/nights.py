"""Playtest nights. What was played at one is an ordinary playtest of its game."""

from designlab.groups.models import Attendee, Chair, Night, NightTable, WantedTest
from designlab.library.registry.declaration import Declaration
from designlab.library.registry.groups import OF_THE_SITE
from designlab.library.registry.usual import SECRET

DECLARED = [
    Declaration(Night, export=OF_THE_SITE),
    Declaration(Attendee, export=OF_THE_SITE),
    Declaration(WantedTest, binned_with="entry", export=OF_THE_SITE),
    Declaration(NightTable, binned_with="entry", export=OF_THE_SITE, uses={"token": SECRET}),
    Declaration(Chair, binned_with="table", export=OF_THE_SITE),
]
