"""Covers and pitch pages."""

from designlab.library.registry.declaration import Declaration, Erase, Export, Use
from designlab.library.registry.usual import CODE, FROM_CONTENT, LINK, SECRET
from designlab.pitch.models import CoverHand, PitchPage

DECLARED = [
    Declaration(
        CoverHand,
        binned_with="version",
        export="It is picked again from the version's cards.",
        uses={"document": FROM_CONTENT},
    ),
    Declaration(
        PitchPage,
        binned_with="game",
        export=Export(
            "pitch_page",
            "version description contact other_components lists_left_out offers_rules "
            "offers_cards quotes",
            file="pitch.toml",
            left_out={"token": LINK},
        ),
        uses={
            "description contact other_components": Use(
                "A game has one, a tap from its overview.", Erase.NAME
            ),
            "lists_left_out": CODE,
            "token": SECRET,
        },
        title="The pitch page",
    ),
]
