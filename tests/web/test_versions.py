import msgspec
from django.urls import reverse

from designlab.designs.content import Parameter
from designlab.designs.referee.parameters import settings_of
from designlab.designs.versions.drafts import draft_from
from designlab.designs.versions.history import newest_draft
from designlab.playtests.log.recording import create_playtest
from tests.factories import make_draft, make_version


def save_parameters(client, version, rows, seen=None, referee=""):
    data = {
        "form-TOTAL_FORMS": len(rows),
        "form-INITIAL_FORMS": 0,
        "referee": referee,
        "seen": seen or msgspec.json.encode(settings_of(version.content)).decode(),
    }
    for index, row in enumerate(rows):
        data |= {f"form-{index}-{name}": value for name, value in row.items()}
    return client.post(reverse("parameters", args=[version.game.slug, version.ref]), data)


def test_parameters_are_saved_into_the_next_draft(as_owner, game, version):
    rows = [
        {"name": "hand_size", "value": "5", "DELETE": "on"},
        {"name": "mode", "choices": "short, long ,short"},
        {},
    ]
    save_parameters(as_owner, version, rows)
    assert newest_draft(game).content.parameters == (
        Parameter("mode", "short", "", ("short", "long")),
    )


def test_a_bad_parameter_is_named_and_what_was_typed_is_kept(as_owner, game, version):
    rows = [{"name": "a/b", "value": "kept 1"}, {"name": "Twin"}, {"name": "twin"}]
    page = save_parameters(as_owner, version, rows).text
    assert "Name it with letters" in page
    assert "kept 1" in page
    assert "Two parameters are called twin" in save_parameters(as_owner, version, rows[1:]).text
    assert newest_draft(game) is None


def test_a_second_tab_is_warned_before_it_replaces_parameters(as_owner, game, version):
    draft = draft_from(version)
    save_parameters(as_owner, draft, [{"name": "hand_size", "value": "6"}])
    mine = [{"name": "hand_size", "value": "7"}]
    warned = save_parameters(as_owner, draft, mine)
    assert "hand_size = 6" in warned.text
    save_parameters(as_owner, draft, mine, seen=warned.context["form"]["seen"].value())
    assert newest_draft(game).content.parameters[0].value == "7"


def test_choosing_a_referee_adds_its_parameters_and_names_what_it_lacks(as_owner, game):
    draft = make_draft(game)
    page = as_owner.get(save_parameters(as_owner, draft, [], referee="red-handed").url)
    assert "prowl" in [parameter.name for parameter in page.context["content"].parameters]
    assert "needs a card list named “Cards”" in page.text


def test_a_refused_label_keeps_the_change_note(as_owner, game, version):
    address = reverse("publish", args=[game.slug, draft_from(version).ref])
    page = as_owner.post(address, {"label": "1.0", "change_note": "Hands <b>were</b> too big"}).text
    assert "already has a version 1.0" in page
    assert "Hands &lt;b&gt;were&lt;/b&gt; too big" in page


def test_publishing_suggests_a_label_and_a_note_from_the_diff(as_owner, game, version):
    draft = make_draft(game, rules=version.content.rules, cards={"Lantern": 4, "Moth": 2})
    form = as_owner.get(reverse("publish", args=[game.slug, draft.ref])).context["form"]
    assert form["label"].value() == "1.1"
    assert "Lantern: copies 3 → 4." in form["change_note"].value()


def test_publishing_names_the_problems_that_the_version_tries_to_fix(as_owner, game, version):
    problem = game.problems.create(title="Too slow")
    address = reverse("publish", args=[game.slug, draft_from(version).ref])
    assert "Too slow" in as_owner.get(address).text
    as_owner.post(address, {"label": "2.0", "tries_to_fix": [problem.pk]})
    assert problem.attempts.get().version.label == "2.0"


def test_a_past_version_takes_the_playtests_that_are_ticked(as_owner, game, version):
    moved, stays = create_playtest(game, version), create_playtest(game, version)
    data = {"label": "0.5", "child": version.pk, "playtests": [moved.pk]}
    as_owner.post(reverse("add_past_version", args=[game.slug]), data)
    assert dict(game.playtests.values_list("pk", "version__label")) == {
        moved.pk: "0.5",
        stays.pk: "1.0",
    }


def test_the_timeline_marks_untested_versions(as_owner, game, version):
    create_playtest(game, version)
    make_version(game, "2.0")
    assert as_owner.get(reverse("versions", args=[game.slug])).text.count("Untested") == 1


def test_more_versions_need_no_more_queries(as_owner, game, version, same_queries):
    def add_versions():
        for number in range(2, 8):
            create_playtest(game, make_version(game, f"{number}.0"))

    create_playtest(game, make_version(game, "1.1"))
    pages = [reverse(name, args=[game.slug]) for name in ("versions", "game")]
    same_queries(as_owner, ["/", *pages], add_versions)


def test_a_parameter_can_be_named_in_a_script_with_vowel_signs(as_owner, game, version):
    save_parameters(as_owner, version, [{"name": "हाथ का आकार", "value": "3"}])
    assert [each.name for each in newest_draft(game).content.parameters] == ["हाथ का आकार"]
