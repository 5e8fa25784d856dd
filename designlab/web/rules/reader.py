from msgspec.structs import replace

from designlab.designs.models import Version
from designlab.designs.rules.rulebook import Rulebook, prepare_reading
from designlab.printing.version_faces import VersionFaces
from designlab.web.cards.faces import PictureAddress, face_html


def read_rules(
    version: Version, picture_address: PictureAddress, faces: VersionFaces | None = None
) -> Rulebook:
    """For `rules/_reading.html`. With `faces`, it is their content that is read."""
    reading = prepare_reading(faces.content if faces else version.content, picture_address)
    if not reading.cards:
        return reading
    faces = faces or VersionFaces(version)
    drawn = (
        (card, face_html(face, picture_address))
        for card in reading.cards
        if (face := faces.with_key(card.key))
    )
    return replace(reading, faces=tuple(drawn))
