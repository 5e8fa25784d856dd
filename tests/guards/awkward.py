"""Text that would break out of a tag, an attribute, a cell, a header or typst, and a site of it."""

from django.apps import apps
from django.db import models

from designlab.designs.content import Card, CardList, Content, Parameter
from designlab.designs.referee.engine_input import plugin_of
from designlab.designs.rules.sections import with_rules
from designlab.designs.versions.drafts import store_content
from designlab.designs.versions.labels import give_label
from designlab.groups.models import PeerReview
from designlab.playtests.feedback.responses import Given, record_response
from designlab.playtests.log.recording import create_playtest
from designlab.playtests.log.results import Result, record_result_by_hand
from designlab.tables import seating, starting
from tests.groups.review_steps import send
from tests.web.access.world import World

# Short enough for a label, and so without a slash.
AWKWARD = "=1\"' x-y=1><x-y>&lt;#x[$\\é灯"
# Text fields that the site fills in itself. Every other one is given the awkward text.
NOT_TYPED = {
    *("BalanceRun.knob", "BalanceRun.aim", "BalanceRun.evidence"),
    *("slug", "token", "share_token", "stream_token", "code", "key", "password", "username"),
    *("document", "snapshot", "order", "label_key", "referee", "mode", "bot", "question"),
    *("fingerprint", "varied", "tally", "form", "definition", "digest", "imports", "undo"),
    *("join_token", "User.email"),
    *("target_measure", "choice", "Simulation.result", "PrintJob.file_name"),
    *("PeerReview.questions", "PeerReview.draft", "PeerReview.sent", "dealt_for"),
}


def awkward_content(content, more, picture):
    """`more` sets one version apart from the next, so that every diff has something to mark."""
    text = AWKWARD + more
    old = content.card_lists[0]
    cards = (
        Card(old.cards[0].key, text, 2, {AWKWARD: text, "Type": text}),
        Card("kboth", AWKWARD + "!", 1, {AWKWARD: "{{odd}}", "Type": text}),
    )
    rules = f"# {text}\n\nPlay {text} or {{{{odd}}}}.\n\n- {text}\n\n|{text}|\n|-|\n|{text}|"
    rules += f"\n\n![{text.replace('[', '')}]({picture})"
    made = Content(
        rules=content.rules,
        section_keys=content.section_keys,
        card_lists=(CardList(old.key, text, (AWKWARD, "Type"), cards),),
        parameters=(Parameter("odd", text, text), Parameter("mode", text, text, (text, "plain"))),
    )
    return with_rules(made, rules)


def awkward_world():
    """The access walk's world, with a table in play and enough results for charts."""
    world = World()
    picture = world.values["seat_picture_key"]
    for number, version in enumerate((world.first, world.version, world.draft)):
        store_content(version, awkward_content(version.content, f" {number}", picture))
    for version in (world.first, world.version):
        for minutes in (20, 30, 45):
            playtest = create_playtest(world.game, version, [AWKWARD, "Bo"])
            result = Result(minutes=minutes, ending=AWKWARD, winners=(1,), scores={1: 9.0, 2: 4.0})
            record_result_by_hand(playtest, result)
            answers = {"fun": Given(AWKWARD, 4), AWKWARD: Given(AWKWARD)}
            record_response(world.game, answers, playtest=playtest, seat=playtest.seats.first())
    plugin = plugin_of(Content())
    table = starting.open_table(world.game, world.version, plugin, mode="scorepad", seats=2)
    world.values["seat_token"] = seating.join(table, AWKWARD).token
    starting.begin(table)
    world.values["table_playtest_id"] = table.playtest_id
    for review in PeerReview.objects.exclude(sent_at=None):
        send(review, AWKWARD, interaction=AWKWARD)
    _fill_every_text_field()
    for version in world.game.versions.all():
        give_label(version, version.label)
        version.save()
    world.version.refresh_from_db()
    world.values |= {"ref": world.version.ref, "section_key": world.version.content.section_keys[0]}
    return world


def _fill_every_text_field():
    for model in apps.get_models():
        if not model.__module__.startswith("designlab."):
            continue
        typed = [field for field in model._meta.concrete_fields if _is_typed(field)]
        for number, row in enumerate(model._base_manager.all() if typed else ()):
            texts = {field.name: f"{AWKWARD} {number}" for field in typed}
            model._base_manager.filter(pk=row.pk).update(**texts)


def _is_typed(field):
    is_text = isinstance(field, models.CharField | models.TextField) and not field.choices
    has_room = (field.max_length or 100) >= len(AWKWARD) + 4
    names = {field.name, f"{field.model.__name__}.{field.name}"}
    return is_text and has_room and not names & NOT_TYPED and not field.name.endswith("_key")
