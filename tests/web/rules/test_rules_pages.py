import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from designlab.designs.attachments import file_path
from designlab.designs.models import Game
from designlab.designs.team import set_visibility
from designlab.designs.versions.drafts import draft_from
from designlab.designs.versions.history import newest_draft
from designlab.designs.versions.publishing import publish
from tests.factories import make_draft
from tests.formats.docx import PICTURE, document, paragraph
from tests.pictures import picture_bytes

FROM_SCRIPT = {"HX-Request": "true"}


@pytest.fixture
def draft(version):
    return draft_from(version)


def address(name, version):
    return reverse(name, args=[version.game.slug, version.ref])


def saved(draft):
    draft.refresh_from_db()
    return draft.content.rules


def edit(client, draft, old, new, base=None, headers=None, **more):
    base = base or draft.parent.content.rules
    fields = {"base": base, "rules": base.replace(old, new).replace("\n", "\r\n"), **more}
    return client.post(address("edit_rules", draft), fields, headers=headers)


def upload(client, draft, name, data):
    file = SimpleUploadedFile(name, data)
    return client.post(address("import_rules", draft), {"file": file}, follow=True)


def test_the_rules_tab_shows_the_draft_to_the_team_and_the_version_to_readers(
    as_owner, client, game, version
):
    make_draft(game, rules="# Play\n\nDraw {{hand}}.", parameters={"hands": "7"})
    set_visibility(game, "public")
    team, public = (c.get(reverse("rules", args=[game.slug])).text for c in (as_owner, client))
    assert "Did you mean <code>hands</code>?" in team
    assert "Deal 5 cards each." in public
    assert f'id="{version.content.section_keys[1]}"' in public


def test_a_game_without_rules_offers_to_write_or_import_them(as_owner, game):
    assert "Import a file" in as_owner.get(reverse("rules", args=[game.slug])).text


def test_two_editors_of_different_paragraphs_both_get_their_way(as_owner, draft):
    edit(as_owner, draft, "Deal 5", "Deal 6")
    answer = edit(as_owner, draft, "10 points", "12 points", headers=FROM_SCRIPT).json()
    assert answer["rules"] == saved(draft)
    assert "Deal 6" in answer["preview"]
    assert "12 points" in answer["preview"]


def test_a_clash_saves_nothing_until_it_is_settled(as_owner, draft):
    edit(as_owner, draft, "Deal 5", "Deal 6")
    page = edit(as_owner, draft, "Deal 5", "Deal 7")
    assert "Deal 7" in page.context["form"]["rules"].value()
    assert "Deal <del>6</del> cards" in page.text
    assert "Deal 7" not in saved(draft)
    edit(as_owner, draft, "Deal 5", "Deal 7", keep="both", seen=page.context["seen"])
    assert "Deal 6 cards each.\n\nDeal 7 cards each." in saved(draft)


def test_a_choice_does_not_settle_a_clash_that_was_never_shown(as_owner, draft):
    edit(as_owner, draft, "Deal 5", "Deal 6")
    seen = edit(as_owner, draft, "Deal 5", "Deal 7").context["seen"]
    edit(as_owner, draft, "Deal 6", "Deal 8", base=saved(draft))
    page = edit(as_owner, draft, "Deal 5", "Deal 7", keep="mine", seen=seen)
    assert page.context["clashes"][0].theirs == "Deal 8 cards each."
    assert "Deal 8" in saved(draft)


def test_edits_of_a_draft_that_was_just_published_go_into_the_next(as_owner, game, draft):
    opened = address("edit_rules", draft)
    base = draft.content.rules
    publish(draft, "2.0")
    fields = {"base": base, "rules": base + "More."}
    answer = as_owner.post(opened, fields, headers=FROM_SCRIPT).json()
    following = newest_draft(game)
    assert (saved(draft), saved(following)) == (base, base + "More.")
    assert answer["edit_rules"] == address("edit_rules", following)


def test_a_section_cut_in_one_save_and_pasted_in_the_next_keeps_its_key(as_owner, version, draft):
    setup = "# Set-up\n\nDeal 5 cards each.\n\n"
    edit(as_owner, draft, setup, "")
    edit(as_owner, draft, "wins.\n", f"wins.\n\n{setup}", base=saved(draft))
    draft.refresh_from_db()
    assert draft.content.section_keys == version.content.section_keys[::-1]


def test_rules_past_the_limit_are_refused_and_kept_in_the_box(as_owner, draft):
    page = edit(as_owner, draft, "Deal 5", "x" * 1_000_001)
    assert "limit of 1 MB" in page.text
    assert "x" * 1_000_001 in page.text
    answer = edit(as_owner, draft, "Deal 5", "x" * 1_000_001, headers=FROM_SCRIPT)
    assert (answer.status_code, "limit of 1 MB" in answer.text) == (409, True)


def test_importing_over_rules_shows_the_changes_and_waits(as_owner, draft):
    before = saved(draft)
    page = upload(as_owner, draft, "rules.md", before.replace("10", "11").encode())
    assert "<del>10</del><ins>11</ins>" in page.text
    assert saved(draft) == before
    as_owner.post(address("edit_rules", draft), page.context["form"].initial)
    assert saved(draft) == before.replace("10", "11")


def test_a_word_files_picture_is_stored_once_and_shown(as_owner, game):
    draft = make_draft(game)
    data = document(paragraph("Board", "Heading1"), PICTURE, picture=picture_bytes())
    page = upload(as_owner, draft, "rules.docx", data)
    upload(as_owner, draft, "rules.docx", data)
    source = reverse("attachment", args=[game.slug, game.attachments.get().key])
    assert f'<img src="{source}"' in page.text


def test_a_previewed_picture_is_stored_only_once_the_import_is_confirmed(as_owner, game, draft):
    data = document(paragraph("Board"), PICTURE, picture=picture_bytes(colour="khaki"))
    preview = upload(as_owner, draft, "rules.docx", data).context
    key = preview["form"].initial["rules"].split("](")[1].strip(")\n")
    assert not game.attachments.exists()
    assert not file_path(key).exists()
    fields = preview["form"].initial | {"upload": preview["upload"].pk}
    page = as_owner.post(address("import_rules", draft), fields, follow=True)
    assert f'<img src="{reverse("attachment", args=[game.slug, key])}"' in page.text
    assert (game.attachments.get().key, game.uploads.count()) == (key, 0)
    assert "Import the file again" in as_owner.post(address("import_rules", draft), fields).text


def test_a_picture_that_cannot_be_read_does_not_stop_the_import(as_owner, game):
    draft = make_draft(game)
    page = upload(as_owner, draft, "r.docx", document(paragraph("Hi"), PICTURE, picture=b"emf"))
    assert "It was left out." in page.text
    assert saved(draft).startswith("Hi")


def test_a_file_that_cannot_be_read_gets_advice(as_owner, draft):
    assert "This PDF is damaged" in upload(as_owner, draft, "a.pdf", b"%PDF-1.4").text


def test_a_download_is_the_markdown_as_written(as_owner, version):
    assert as_owner.get(address("download_rules", version)).text == version.content.rules


@pytest.fixture
def rules_file(tmp_path):
    path = tmp_path / "rules.md"
    path.write_bytes(b"# Play\r\n\r\nDraw one.\r\n")
    return path


def test_the_command_makes_the_game_and_publishes(run_json, owner, rules_file):
    run_json("import_rules", rules_file, "--game", "Tides", "--publish", "1.0")
    version = Game.objects.get(title="Tides").versions.get(label="1.0", is_draft=False)
    assert version.content.rules == "# Play\n\nDraw one.\n"


def test_a_dry_run_stores_nothing(run_json, rules_file):
    data = run_json("import_rules", rules_file, "--game", "Tides", "--dry-run")
    assert data == {"markdown": "# Play\n\nDraw one.\n", "notices": []}
    assert not Game.objects.exists()


def test_a_label_that_is_taken_leaves_nothing_half_imported(run_json, game, version, rules_file):
    with pytest.raises(CommandError, match=r"1\.0"):
        run_json("import_rules", rules_file, "--game", game.slug, "--publish", "1.0")
    assert list(game.versions.all()) == [version]


def test_a_named_card_can_be_opened_and_each_section_links_to_its_history(as_owner, game, version):
    draft = make_draft(game, rules="# Set-up\n\nLight a Lantern.", cards={"Lantern": 3})
    page = as_owner.get(address("version_rules", draft)).text
    card = draft.content.card_lists[0].cards[0]
    history = reverse("item_history", args=[game.slug, "section", draft.content.section_keys[0]])
    assert f'popovertarget="named-{card.key}">Lantern</button>' in page
    assert f'id="named-{card.key}" popover' in page
    assert history in page
    assert as_owner.get(history).status_code == 200
