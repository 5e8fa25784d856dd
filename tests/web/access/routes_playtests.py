from designlab.playtests.responses import Given, record_response
from tests.web.access.classes import EDITORS, EVERYONE, TEAM, Route

ROUTES = {
    "playtests": Route(TEAM),
    "playtest": Route(TEAM),
    "log_playtest": Route(EDITORS),
    "edit_playtest": Route(EDITORS),
    "bin_playtest": Route(EDITORS),
    "switch_feedback": Route(EDITORS),
    "feedback": Route(TEAM),
    "correct_response": Route(EDITORS),
    "bin_response": Route(EDITORS),
    "feedback_form": Route(EVERYONE, secret="token"),
    "feedback_thanks": Route(EVERYONE, secret="token"),
}


def furnish(world):
    response = record_response(
        world.game,
        {"fun": Given(world.playtest.notes, 4)},
        playtest=world.playtest,
        seat=world.playtest.seats.first(),
        link=world.link,
    )
    return {"response_id": response.pk}
