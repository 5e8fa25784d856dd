from typing import Any

from django.core.management.base import CommandParser

from designlab.designs.models import RememberedMapping
from designlab.errors import Refusal
from designlab.formats.feedback import Feedback, Review, read_feedback
from designlab.formats.feedback.feedback_files import NOTHING_FOUND
from designlab.formats.mapping import TableMapping
from designlab.management import importing
from designlab.management.base import DataCommand, Report, read_file
from designlab.management.mapping_options import add_mapping_options
from designlab.management.replies import import_if_reply
from designlab.playtests.feedback.questions import QUESTIONS
from designlab.playtests.importing.feedback import Responses
from designlab.playtests.importing.response_facts import answers_in


class Command(DataCommand):
    help = "Add responses from a Google Forms CSV, or from reviews with numbered questions."

    def add_arguments(self, parser: CommandParser) -> None:
        importing.add_import_options(parser)
        parser.add_argument(
            "--keep-column",
            action="append",
            default=[],
            metavar="HEADING",
            help="one that would be left out as contact or tracking details",
        )
        add_mapping_options(parser, scales=True)

    def run(self, **options: Any) -> Report:
        if report := import_if_reply(options):
            return report
        data, keep = read_file(options["file"]), options["keep_column"]

        def read(mapping: TableMapping, dates: str, encoding: str) -> Feedback:
            return read_feedback(data, mapping, dates=dates, keep=keep, encoding=encoding)

        file = importing.GivenFile(RememberedMapping.Subject.FEEDBACK, data, read, options)
        feedback, reviews = file.read, file.read.reviews
        if not (reviews or file.questions):
            raise Refusal(NOTHING_FOUND)
        if file.questions or (options["dry_run"] and not options["game"]):
            return file.asking(_report(feedback, "Nothing was stored.", file.notices))
        with importing.destination(options) as (game, version):
            lines, notices, more = importing.carry_out(Responses(game, version), reviews, options)
            file.remember(game)
        return _report(feedback, "\n".join(lines), [*file.notices, *notices], **more)


def _report(feedback: Feedback, outcome: str, added: list[str], **more: Any) -> Report:
    notices = [*feedback.notices, *added]
    questions = [
        f"{heading} -> {QUESTIONS[key].title if key in QUESTIONS else 'kept under its own heading'}"
        for key, heading in feedback.headings.items()
    ]
    text = "\n".join([f"Responses: {len(feedback.reviews):,}.", *questions, outcome, *notices])
    responses = [_data(review) for review in feedback.reviews]
    return Report(text, {"responses": responses, "notices": notices, **more})


def _data(review: Review) -> dict[str, Any]:
    return {
        "name": review.name,
        "date": review.date and review.date.isoformat(),
        "version": review.version,
        "answers": {
            key: {"text": given.text, "value": given.value}
            for key, given in answers_in(review).items()
        },
    }
