from zipfile import ZipFile

from designlab.printing.jobs import path_of
from designlab.printing.online_decks import audience_of
from tests.web.access.classes import EDITORS, EVERYONE, READERS, Route

LIST, JOB = {"list_key": "printed_list_key"}, {"token": "print_token"}

ROUTES = {
    "print": Route(READERS),
    "print_look": Route(EDITORS, uses=LIST),
    "print_preview": Route(READERS, uses=LIST),
    "card_art": Route(EDITORS, uses={"ref": "draft_ref"}),
    "print_job": Route(READERS, uses=JOB),
    "print_file": Route(READERS, uses=JOB),
    "end_deck": Route(EDITORS, uses=JOB),
    "symbol": Route(EVERYONE, uses={"name": "symbol_name"}),
    "deck_image": Route(EVERYONE, uses=JOB | {"name": "deck_image_name"}, secret="token"),
}


def furnish(world):
    job = world.version.print_jobs.create(
        order='{"kind": "tabletop-simulator"}', by_team=True, state="done", file_name="deck.zip"
    )
    job.audience = audience_of(world.version.game)
    job.save()
    path_of(job).parent.mkdir(exist_ok=True)
    with ZipFile(path_of(job), "w") as archive:
        archive.writestr("deck-1-1.jpg", b"a sheet")
    return {
        "printed_list_key": world.version.content.card_lists[0].key,
        "symbol_name": "fire",
        "print_token": job.token,
        "deck_image_name": "deck-1-1.jpg",
    }
