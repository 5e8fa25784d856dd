"""No program can tell Mac Roman from Windows' code pages in so little text, so the user says."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.factories import make_draft
from tests.web.imports.posting import form_of

CARDS = "Größe,Qty\nSeñor,2\n"
PLAYS = "Date,Player,Score\n2025-03-14,Señor,3\n"
FEEDBACK = "1. Was it fun?\nSí, Señor\n"
RULES = "# Señor\n\nDraw one.\n"


def upload(text, encoding="mac-roman"):
    return {"file": SimpleUploadedFile("a.txt", text.encode(encoding))}


@pytest.mark.parametrize(
    ("route", "text"), [("import_plays", PLAYS), ("import_feedback", FEEDBACK)]
)
def test_a_preview_names_the_encoding_and_takes_another(as_owner, game, route, text):
    address = reverse(route, args=[game.slug])
    preview = as_owner.post(address, upload(text)).url
    guessed = as_owner.get(preview).text
    assert "The file was read as" in guessed
    assert 'name="encoding"' in guessed
    assert "Señor" not in guessed
    chosen = as_owner.post(preview, {"encoding": "mac-roman"}).text
    assert "read as Western European (Mac)" in chosen
    assert "Señor" in chosen
    assert 'name="encoding"' not in as_owner.post(address, upload(text, "utf-8"), follow=True).text


def test_cards_are_saved_in_the_chosen_encoding(as_owner, game):
    draft = make_draft(game)
    preview = as_owner.post(reverse("import_cards", args=[game.slug, draft.ref]), upload(CARDS)).url
    guessed = as_owner.get(preview)
    chosen = as_owner.post(preview, form_of(guessed) | {"encoding": "mac-roman"})
    as_owner.post(preview, form_of(chosen) | {"save": ""})
    draft.refresh_from_db()
    assert [(c.name, c.quantity) for c in draft.content.card_lists[0].cards] == [("Señor", 2)]
    again = as_owner.post(
        reverse("import_cards", args=[game.slug, draft.ref]), upload(CARDS), follow=True
    )
    assert "read as Western European (Mac)" in again.text


def test_rules_are_read_in_the_chosen_encoding(as_owner, game):
    address = reverse("import_rules", args=[game.slug, make_draft(game).ref])
    page = as_owner.post(address, upload(RULES) | {"encoding": "mac-roman"}, follow=True).text
    assert "Señor" in page
    assert "read as Western European (Mac)" in page


@pytest.mark.parametrize(
    ("kind", "text"), [("cards", CARDS), ("plays", PLAYS), ("feedback", FEEDBACK), ("rules", RULES)]
)
def test_a_command_takes_an_encoding_and_names_it(db, run_json, tmp_path, kind, text):
    (tmp_path / "a.txt").write_bytes(text.encode("mac-roman"))
    report = run_json(f"import_{kind}", tmp_path / "a.txt", "--dry-run", "--encoding", "mac-roman")
    assert "Señor" in str(report)
    assert any("Western European (Mac)" in notice for notice in report["notices"])
