"""Each limit at its real size: what fits is taken, and one more is refused by name, unsaved."""

import io
import json

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse
from PIL import Image

from designlab.designs.models import Version
from designlab.errors import Refusal
from designlab.playtests.feedback.links import feedback_link
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.models import Response
from designlab.tables import play
from designlab.tables.models import Entry, Table
from games.engine import Action
from tests.factories import make_draft, make_version
from tests.formats.workbooks import archive
from tests.guards.caps import capped
from tests.tables.helpers import started

slow = pytest.mark.slow


@pytest.fixture
def draft(game, version):
    return make_draft(game, content=version.content)


def everything():
    return {model: list(model._base_manager.values()) for model in apps.get_models()}


def refused(client, address, fields, **options):
    """The page that answers, having checked that it came quickly and that nothing was saved."""
    before = everything()
    with capped(seconds=5):
        page = client.post(address, fields, follow=True, **options)
    assert everything() == before
    return page.text


def refused_command(run_json, *arguments):
    before = everything()
    with capped(seconds=5), pytest.raises(CommandError) as failure:
        run_json(*arguments)
    assert everything() == before
    return str(failure.value)


def of(name, version):
    return reverse(name, args=[version.game.slug, version.ref])


@pytest.fixture
def uploads(game, draft):
    """Each page that takes a file, and its field."""
    return {
        "cards": (of("import_cards", draft), "file"),
        "rules": (of("import_rules", draft), "file"),
        "plays": (reverse("import_plays", args=[game.slug]), "file"),
        "feedback": (reverse("import_feedback", args=[game.slug]), "file"),
        "art": (of("card_art", draft), "pictures"),
        "picture": (reverse("rules_picture", args=[game.slug]), "picture"),
        "note": (reverse("new_note", args=[game.slug]), "uploads"),
    }


def upload_refused(client, place, data, name="file"):
    address, field = place
    return refused(client, address, {field: SimpleUploadedFile(name, data)})


@slow
def test_an_upload_over_25_mb(as_owner, uploads):
    for place in uploads.values():
        assert "25 MB" in upload_refused(as_owner, place, b"a" * 25_000_001)


def test_a_vast_upload_is_turned_away_unread(client, db):
    assert "25 MB" in refused(client, "/sign-in/", {}, CONTENT_LENGTH=str(10**10))


@pytest.mark.parametrize("kind", ["cards", "rules", "plays", "feedback"])
def test_a_file_over_25_mb_given_to_a_command(run_json, tmp_path, kind):
    with (tmp_path / "file").open("wb") as file:
        file.truncate(10**9)
    command = (f"import_{kind}", tmp_path / "file", "--game", "New")
    assert "25 MB" in refused_command(run_json, *command)


@slow
def test_an_archive_over_200_mb_once_unpacked(as_owner, uploads):
    packed = archive({"content.xml": bytes(200_000_001)})
    for kind in ("cards", "rules", "plays", "feedback"):
        assert "200 MB" in upload_refused(as_owner, uploads[kind], packed)


def png(width, height):
    file = io.BytesIO()
    Image.new("1", (width, height)).save(file, "PNG")
    return file.getvalue()


def test_a_picture_over_50_megapixels(as_owner, uploads):
    picture = png(10_000, 5_001)
    for kind in ("art", "picture", "note"):
        assert "50 megapixels" in upload_refused(as_owner, uploads[kind], picture, "a.png")


@slow
def test_a_picture_of_50_megapixels_is_taken(as_owner, game, uploads):
    address, field = uploads["picture"]
    picture = SimpleUploadedFile("a.png", png(10_000, 5_000))
    with capped():
        as_owner.post(address, {field: picture})
    assert game.attachments.get().width == 2000


def card_table(rows=2, columns=3, quantity=1):
    header = ["Name", "Qty", *(f"Stat {n}" for n in range(columns - 2))]
    cards = ([f"Card {n}", str(quantity), *["x"] * (columns - 2)] for n in range(rows))
    return "\n".join(map(",".join, [header, *cards]))


@pytest.mark.parametrize(
    ("size", "most"),
    [pytest.param("rows", 20_000, marks=slow), ("columns", 200), ("quantity", 9_999)],
)
def test_a_card_list(run_json, tmp_path, size, most):
    file = tmp_path / "cards.csv"
    file.write_text(card_table(**{size: most + 1}))
    assert f"{most:,}" in refused_command(run_json, "import_cards", file, "--game", "New")
    file.write_text(card_table(**{size: most}))
    with capped():
        run_json("import_cards", file, "--game", "New")
    (stored,) = Version.objects.get().content.card_lists
    assert most in (len(stored.cards), len(stored.columns) + 2, stored.cards[0].quantity)


def test_pasted_cards_over_a_limit_stay_in_the_box(as_owner, draft):
    pasted = card_table(columns=201)
    page = refused(as_owner, of("import_cards", draft), {"pasted": pasted})
    assert "200 columns" in page
    assert pasted in page


def test_a_print_job_over_5000_copies(as_owner, run_json, game, tmp_path):
    version = make_version(game, "1.0", cards={"Moth": 5_001})
    # The first visit makes the game's feedback link, to offer its code.
    as_owner.get(of("print", version))
    assert "5,000" in refused(as_owner, of("print", version), {"size": "a4", "backs": "none"})
    command = ("print_cards", game.slug, "1.0", "--output", tmp_path / "a.pdf")
    assert "5,000" in refused_command(run_json, *command)
    assert not (tmp_path / "a.pdf").exists()


@slow
def test_a_print_job_of_5000_copies_is_made(run_json, game, tmp_path):
    make_version(game, "1.0", cards={"Moth": 2_500, "Lantern": 2_500})
    with capped(seconds=60, megabytes=1_000):
        made = run_json("print_cards", game.slug, "1.0", "--output", tmp_path / "a.pdf")
    assert made["cards"] == 5_000


def test_rules_over_1_mb_stay_in_the_editor(as_owner, draft):
    rules = "é" * 500_000 + "a"
    page = refused(as_owner, of("edit_rules", draft), {"rules": rules})
    assert "limit of 1 MB" in page
    assert rules in page


@slow
def test_rules_of_1_mb_are_saved_shown_and_compared(as_owner, game, draft):
    sections = (f"# Part {n}\n\n" + f"Draw {n} cards, then **rest**. " * 40 for n in range(1_000))
    rules = "\n\n".join(sections)[:999_996] + " End"
    with capped(seconds=20):
        fields = {"rules": rules, "base": draft.content.rules}
        assert " End" in as_owner.post(of("edit_rules", draft), fields, follow=True).text
        last_page = {"a": "1.0", "b": draft.ref, "changes": 999}
        diff = reverse("diff", args=[game.slug], query=last_page)
        assert " End" in as_owner.get(diff).text


def test_a_note_of_20_000_characters(as_owner, game):
    address, text = reverse("new_note", args=[game.slug]), "é" * 20_000
    page = refused(as_owner, address, {"text": text + "!"})
    assert "at most 20,000 characters" in page
    assert text + "!" in page
    as_owner.post(address, {"text": text})
    assert game.notes.get().text == text


@pytest.fixture
def link(game, version):
    return feedback_link(create_playtest(game, version))


def test_an_answer_of_20_000_characters(client, link):
    text = "é" * 20_000
    page = refused(client, link.get_absolute_url(), {"favorite": text + "!"})
    assert "at most 20,000 characters" in page
    assert text + "!" in page
    client.post(link.get_absolute_url(), {"favorite": text})
    assert link.responses.get().answers.get().text == text


def test_600_responses_an_hour_through_one_link(client, game, link):
    Response.objects.bulk_create(Response(game=game, link=link) for _ in range(599))
    client.post(link.get_absolute_url(), {"favorite": "The last that fits"})
    client.cookies.clear()
    page = refused(client, link.get_absolute_url(), {"favorite": "One too many"})
    assert "at most 600 responses an hour" in page
    assert "One too many" in page
    assert link.responses.count() == 600


@slow
def test_a_table_of_50_000_entries_refuses_moves_but_is_shown_and_can_be_ended(as_owner, game):
    table, _ = started(game)
    play.move(table, play.Tap(0), Action("roll_d6"))
    roll = table.entries.last()
    Entry.objects.bulk_create(
        Entry(
            table=table,
            number=number,
            document=json.dumps(json.loads(roll.document) | {"n": number}),
            created_at=roll.created_at,
        )
        for number in range(roll.number + 1, 49_998)
    )
    Table.objects.update(length=49_998)
    with capped(seconds=30):
        play.move(table, play.Tap(0), Action("roll_d6"))
        with pytest.raises(Refusal, match="at most 50,000 entries"):
            play.move(table, play.Tap(0), Action("roll_d6"))
        page = as_owner.get(reverse("table", args=[game.slug, table.playtest_id]))
        play.end_early(table, play.Tap(0))
    assert (page.status_code, table.entries.count()) == (200, 50_000)


@slow
def test_a_simulation_over_100_000_games(as_owner, run_json, game):
    version = make_version(game, "1.0", referee="red-handed")
    options = ("--players", 4, "--seed", 1, "--games", 100_001)
    with capped(), pytest.raises(CommandError, match="100,000"):
        run_json("simulate", game.slug, "1.0", *options)
    fields = {"players": 4, "games": 100_001}
    assert "100,000" in refused(as_owner, of("start_experiment", version), fields)
