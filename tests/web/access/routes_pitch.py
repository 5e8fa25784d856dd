from designlab.pitch.covers import set_cover, uploaded_cover
from designlab.pitch.editing import save_pitch_page
from designlab.playtests.feedback.responses import Given, record_response
from tests.pictures import picture_bytes
from tests.web.access.classes import EDITORS, EVERYONE, TEAM, Route

LINK = {"token": "pitch_token"}

ROUTES = {
    "edit_pitch": Route(EDITORS),
    "end_pitch_link": Route(EDITORS),
    "pitch_quotes": Route(EDITORS),
    "change_pitch_quote": Route(EDITORS, uses={"answer_id": "quotable_id"}),
    "preview_pitch": Route(TEAM),
    "preview_pitch_pdf": Route(TEAM),
    "pitch_page": Route(EVERYONE, uses=LINK, secret="token"),
    "pitch_pdf": Route(EVERYONE, uses=LINK, secret="token"),
    "pitch_cover": Route(EVERYONE, uses=LINK | {"key": "cover_key"}, secret="token"),
    "pitch_rules": Route(EVERYONE, uses=LINK, secret="token"),
    "pitch_print": Route(EVERYONE, uses=LINK | {"kind": "pitched_kind"}, secret="token"),
    # The version shows no picture, so the link reaches none of the game's.
    "pitch_picture": Route(frozenset(), uses=LINK | {"key": "picture_key"}, secret="token"),
}


def furnish(world):
    game = world.game
    set_cover(game, picture_bytes(colour="navy"), "box.png", world.owner)
    said = record_response(game, {"fun": Given(world.playtest.notes)}, playtest=world.playtest)
    return {
        "pitch_token": save_pitch_page(game, with_link=True, version=world.version).token,
        "cover_key": uploaded_cover(game).key,
        "quotable_id": said.answers.get().pk,
        "pitched_kind": "rules",
    }
