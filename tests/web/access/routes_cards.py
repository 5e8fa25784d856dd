from designlab.designs.cards.importing.plans import keep_upload
from designlab.designs.cards.importing.undoing import record_import
from designlab.designs.content import CardList
from tests.web.access.classes import EDITORS, READERS, Route

IN_THE_DRAFT = Route(EDITORS, uses={"ref": "draft_ref"})

ROUTES = {
    "cards": Route(READERS),
    "odds": Route(READERS),
    "version_cards": Route(READERS),
    "download_cards": Route(READERS),
    "import_cards": IN_THE_DRAFT,
    "preview_cards": Route(EDITORS, uses={"ref": "draft_ref", "upload_id": "card_upload_id"}),
    "undo_card_import": Route(EDITORS, uses={"ref": "draft_ref", "import_id": "card_import_id"}),
    "undo_cards": IN_THE_DRAFT,
    "new_card_list": IN_THE_DRAFT,
    "edit_card_list": IN_THE_DRAFT,
    "save_cells": IN_THE_DRAFT,
    "check_cell": IN_THE_DRAFT,
    "change_cards": IN_THE_DRAFT,
    "new_card": IN_THE_DRAFT,
    "edit_card": IN_THE_DRAFT,
}


def furnish(world):
    card_list = world.draft.content.card_lists[0]
    return {
        "list_key": card_list.key,
        "card_key": card_list.cards[0].key,
        "card_import_id": record_import(world.draft, "deck.csv", [], [CardList("k", "Gone")]).pk,
        "card_upload_id": keep_upload(world.draft, b"Name,Qty\nMoth,3").pk,
    }
