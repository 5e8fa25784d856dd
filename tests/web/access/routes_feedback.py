from uuid import uuid4

from designlab.designs.attachments import add_picture
from designlab.playtests.feedback.links import open_blind_test
from designlab.playtests.feedback.pointers import Targets
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.feedback.tags import add_tags
from designlab.playtests.log.blind_plays import log_blind_play
from designlab.playtests.log.by_hand import TypedPlay
from tests.factories import make_version
from tests.pictures import picture_bytes
from tests.web.access.classes import EDITORS, EVERYONE, OWNERS, TEAM, Route

BLIND = Route(EVERYONE, uses={"token": "blind_token", "key": "blind_picture_key"}, secret="token")

ROUTES = {
    "feedback": Route(TEAM),
    "mark_feedback_read": Route(TEAM),
    "correct_response": Route(EDITORS),
    "bin_response": Route(EDITORS),
    "tag_answer": Route(EDITORS, uses={"answer_id": "tagged_answer_id"}),
    "change_tag": Route(EDITORS),
    "ask_testers": Route(EDITORS),
    "change_feedback_link": Route(EDITORS, uses={"link_id": "feedback_link_id"}),
    "paper_form": Route(EDITORS, uses={"link_id": "feedback_link_id"}),
    "qr_cards": Route(EDITORS, uses={"link_id": "feedback_link_id"}),
    "type_in": Route(EDITORS, uses={"link_id": "feedback_link_id"}),
    "new_form": Route(EDITORS),
    # Only its author, who here is the owner.
    "edit_form": Route(OWNERS),
    "bin_form": Route(OWNERS),
    "change_questions": Route(EDITORS),
    "feedback_form": Route(EVERYONE, secret="token"),
    "feedback_thanks": Route(EVERYONE, secret="token"),
    "blind_rules": BLIND,
    "blind_cards": BLIND,
    "blind_picture": BLIND,
    "blind_print": BLIND,
    "blind_print_file": BLIND,
    "blind_table": BLIND,
    "blind_log": BLIND,
    "blind_logged": BLIND,
}


def furnish(world):
    private = world.playtest.notes
    pointer = Targets(world.version).named("Play")
    response = record_response(
        world.game,
        {"fun": Given(private, 4, pointer=pointer)},
        playtest=world.playtest,
        seat=world.playtest.seats.first(),
        link=world.link,
    )
    add_tags(response.answers.get(), private)
    key = add_picture(world.game, picture_bytes(size=(9, 5)), "map.png", world.owner).key
    version = make_version(world.game, "blind", parent=world.first, rules=f"![Map]({key})")
    test = open_blind_test(version, private)
    return {
        "response_id": response.pk,
        "tagged_answer_id": response.answers.get().pk,
        "tag_id": world.game.tags.get().pk,
        "feedback_link_id": world.link.pk,
        "form_id": world.owner.questionnaires.create(title=private).pk,
        "blind_token": test.token,
        "blind_picture_key": key,
        "play_token": log_blind_play(test, TypedPlay(), uuid4()).token,
        "job_token": version.print_jobs.create(order="{}", by_team=False).token,
    }
