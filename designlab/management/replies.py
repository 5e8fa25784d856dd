"""`import_plays` and `import_feedback` both take testers' replies."""

from typing import Any

from designlab.errors import Refusal
from designlab.formats.replies import Replies, is_reply, read_replies
from designlab.formats.spreadsheets.sheets import quoted
from designlab.management.base import Report, read_file
from designlab.management.importing import destination
from designlab.playtests.replies.importing import Fate, ReplyChoices, Taken, import_replies

_WORDS = {
    Fate.NEW: "New",
    Fate.CHANGED: "Corrected",
    Fate.KNOWN: "Imported before",
    Fate.TWIN: "Logged by another tester too",
    Fate.ERASED: "Left out as an erased tester's",
}


def import_if_reply(options: dict[str, Any]) -> Report | None:
    """None for any other file."""
    if not is_reply(data := read_file(options["file"])):
        return None
    replies = read_replies(data)
    if not replies.whole:
        raise Refusal(" ".join(replies.faults))
    if options["dry_run"] and not options["game"]:
        return _contents(replies)
    if options["label"] or options["row"]:
        raise Refusal("A reply names its own version and plays. Leave out --label and --row.")
    plays = [play.id for reply in replies.whole for play in reply.plays]
    choices = ReplyChoices(
        reply_wins_clashes=options["clashes"] == "file",
        not_twins=plays if options["in_doubt"] == "add" else (),
        settles_clashes=bool(options["clashes"]),
    )
    with destination(options) as (game, _):
        return _report(import_replies(game, replies, choices), choices, options["dry_run"])


def _contents(replies: Replies) -> Report:
    listed = [
        {"game": r.title, "version": r.label, "plays": len(r.plays), "responses": len(r.responses)}
        for r in replies.whole
    ]
    lines = [
        "{game} {version}. Plays: {plays}. Responses: {responses}.".format(**r) for r in listed
    ]
    text = "\n".join([*lines, *replies.faults, "Nothing was stored."])
    return Report(text, {"replies": listed, "notices": replies.faults})


def _report(taken: Taken, choices: ReplyChoices, dry_run: bool) -> Report:
    notices = [f"Not imported: {fault}" for fault in taken.faults]
    if taken.has_clashes and not choices.reply_wins_clashes:
        notices.append(
            "Where your team has changed the same thing, that was kept. To take the tester's, "
            "give --clashes file."
        )
    if taken.counted(Fate.TWIN):
        notices.append("If two testers' plays only look alike, undo this and give --in-doubt add.")
    counts = {fate: taken.counted(fate) for fate in Fate}
    lines = [
        f"Plays: {len(taken.plays):,}. Responses: {len(taken.responses):,}.",
        *(
            f"  {line.label}: {quoted(line.here)} here, {quoted(line.in_file)} in the reply"
            + " (clash)" * line.is_clash
            for one in taken.entries
            for line in one.lines
        ),
        " ".join(f"{_WORDS[fate]}: {count:,}." for fate, count in counts.items() if count),
        *notices,
        *["Nothing was stored."] * dry_run,
    ]
    data = {
        "plays": [{"version": one.version.label, "state": one.fate} for one in taken.plays],
        "responses": [{"version": one.version.label, "state": one.fate} for one in taken.responses],
        "new": counts[Fate.NEW],
        "updated": counts[Fate.CHANGED],
        "known": counts[Fate.KNOWN] + counts[Fate.TWIN],
        "erased": counts[Fate.ERASED],
        "notices": notices,
    }
    return Report("\n".join(lines), data)
