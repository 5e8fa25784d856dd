from designlab.journal.evidence import add_evidence
from designlab.journal.notes import write_note
from designlab.journal.problems import name_attempt, open_problem
from tests.pictures import picture_bytes
from tests.web.access.classes import EDITORS, SIGNED_IN, TEAM, Route

ROUTES = {
    "journal": Route(TEAM),
    "new_note": Route(EDITORS),
    "unfiled_notes": Route(SIGNED_IN),
    "jot": Route(SIGNED_IN),
    "note": Route(TEAM),
    "edit_note": Route(EDITORS),
    "file_note": Route(EDITORS),
    "bin_note": Route(EDITORS),
    "note_attachment": Route(TEAM, uses={"attachment_id": "note_photo_id"}),
    "new_problem": Route(EDITORS),
    "problem": Route(TEAM),
    "edit_problem": Route(EDITORS),
    "problem_status": Route(EDITORS),
    "bin_problem": Route(EDITORS),
    "add_evidence": Route(EDITORS),
    "remove_evidence": Route(EDITORS),
    "name_attempt": Route(EDITORS),
    "verdict": Route(EDITORS),
    "withdraw_attempt": Route(EDITORS),
}


def furnish(world):
    private = world.playtest.notes
    photo = ("photo.png", picture_bytes(colour="plum"))
    note = write_note(world.game, world.owner, [photo], text=private, tags=private)
    write_note(None, world.owner, text=private)
    problem = open_problem(world.game, private, source=world.playtest)
    return {
        "note_id": note.pk,
        "note_photo_id": note.attachments.get().pk,
        "problem_id": problem.pk,
        "evidence_id": add_evidence(problem, note).pk,
        "attempt_id": name_attempt(problem, world.version, private).pk,
    }
