"""A made-up game with a history: versions, playtests, feedback and a journal."""

import datetime
from itertools import cycle
from typing import NamedTuple

from django.db import transaction
from msgspec.structs import replace

from benchmarks.prose import Writer
from benchmarks.site import designer
from designlab.designs.content import Card, CardList, Content, Parameter, new_key
from designlab.designs.games import create_game
from designlab.designs.models import Game, Version
from designlab.designs.rules.sections import with_rules
from designlab.designs.versions.drafts import new_draft
from designlab.designs.versions.publishing import freeze, publish
from designlab.journal.evidence import add_evidence
from designlab.journal.notes import write_note
from designlab.journal.problems import give_verdict, name_attempt, open_problem
from designlab.playtests.feedback.questions import FORMS, Kind, Question
from designlab.playtests.models import Answer, Playtest, Response, Seat, Tester

PLAYTESTS_A_VERSION, NOTES_A_VERSION = 10, 3
# Every seat answers, which makes four responses a playtest.
SEATS = (3, 4, 4, 5, 4)
REGULARS = 12
FIRST_DAY = datetime.date(2015, 1, 1)
DAYS_A_VERSION = 14
COLUMNS = ("Type", "Cost", "Power", "Text", "Flavour")
ENDINGS = ("Points", "Points", "The deck ran out", "Knock-out")


class Size(NamedTuple):
    name: str
    versions: int
    cards: int = 300
    words: int = 5_000


USUAL, LARGE = Size("usual", 20), Size("large", 200)


@transaction.atomic
def notebook_of(size: Size) -> Game:
    """Each size has an owner of its own, named after it."""
    if made := Game.objects.filter(slug=size.name).first():
        return made
    writer = Writer(size.name)
    game = create_game(designer(size.name), size.name.capitalize(), pitch=writer.remark(20, 30))
    testers = Tester.objects.bulk_create(
        Tester(account=designer(size.name), name=f"Tester {n}")
        for n in range(size.versions + REGULARS)
    )
    version, content = None, first_content(writer, size)
    for number in range(size.versions):
        draft = new_draft(game, version, content)
        draft.date = FIRST_DAY + datetime.timedelta(number * DAYS_A_VERSION)
        draft.save()
        version = publish(draft, f"{number // 10 + 1}.{number % 10}", writer.remark(10, 40))
        version = freeze(version, Version.Seal.PLAYED)
        # Testers come and go, a few at a time.
        playtests = log_playtests(writer, version, testers[number : number + REGULARS])
        write_journal(writer, version, playtests, is_settled=number < size.versions - 5)
        content = revised(writer, content)
    new_draft(game, version, content)
    return game


def first_content(writer: Writer, size: Size) -> Content:
    cards = CardList(new_key(), "Cards", COLUMNS, tuple(card(writer) for _ in range(size.cards)))
    parameters = tuple(Parameter(f"limit_{n}", str(writer.randint(2, 30))) for n in range(8))
    content = Content(card_lists=(cards,), parameters=parameters)
    return with_rules(content, "\n\n".join(writer.rulebook(size.words)))


def card(writer: Writer) -> Card:
    kind = writer.choice(("Creature", "Spell", "Item", "Place"))
    numbers = str(writer.randint(0, 8)), str(writer.randint(1, 9))
    cells = dict(
        zip(COLUMNS, (kind, *numbers, writer.remark(5, 35), writer.remark(4, 10)), strict=True)
    )
    return Card(new_key(), " ".join(writer.words(3)).title(), writer.randint(1, 4), cells)


def revised(writer: Writer, content: Content) -> Content:
    """Three sections reworded, twelve cards rebalanced, two replaced, and a parameter moved."""
    sections = content.rules.split("\n## ")
    for place in writer.sample(range(len(sections)), 3):
        sections[place] = writer.reworded(sections[place], 0.08)
    cards = list(content.card_lists[0].cards)
    for place in writer.sample(range(len(cards)), 12):
        text = writer.reworded(cards[place].cells["Text"], 0.2)
        cells = cards[place].cells | {"Cost": str(writer.randint(0, 8)), "Text": text}
        cards[place] = replace(cards[place], cells=cells)
    for place in writer.sample(range(len(cards)), 2):
        cards[place] = card(writer)
    moved = writer.choice(content.parameters)
    parameters = tuple(
        replace(one, value=str(int(one.value) + 1)) if one is moved else one
        for one in content.parameters
    )
    card_lists = (replace(content.card_lists[0], cards=tuple(cards)),)
    content = replace(content, card_lists=card_lists, parameters=parameters)
    return with_rules(content, "\n## ".join(sections))


def log_playtests(writer: Writer, version: Version, testers: list[Tester]) -> list[Playtest]:
    """In bulk: one at a time, the large game's would take minutes."""
    count = PLAYTESTS_A_VERSION
    playtests = Playtest.objects.bulk_create(playtest_of(writer, version) for _ in range(count))
    seats = Seat.objects.bulk_create(
        seat
        for playtest, players in zip(playtests, cycle(SEATS))
        for seat in seats_of(writer, playtest, writer.sample(testers, players))
    )
    responses = Response.objects.bulk_create(
        Response(
            game=version.game,
            version=version,
            playtest=seat.playtest,
            seat=seat,
            tester=seat.tester,
        )
        for seat in seats
    )
    Answer.objects.bulk_create(
        answer(writer, response, question)
        for response in responses
        for question in FORMS["playtest-review"].questions
        # People skip some of the questions that take only words.
        if question.kind != Kind.TEXT or writer.random() < 0.8
    )
    return playtests


def playtest_of(writer: Writer, version: Version) -> Playtest:
    assert version.date
    is_abandoned = writer.random() < 0.05
    return Playtest(
        game=version.game,
        version=version,
        date=version.date + datetime.timedelta(writer.randrange(DAYS_A_VERSION)),
        state=Playtest.State.ABANDONED if is_abandoned else Playtest.State.FINISHED,
        minutes=round(writer.lognormvariate(3.7, 0.25)),
        ending="" if is_abandoned else writer.choice(ENDINGS),
        notes=writer.remark(5, 50),
    )


def seats_of(writer: Writer, playtest: Playtest, testers: list[Tester]) -> list[Seat]:
    seats = [Seat(playtest=playtest, number=n, tester=one) for n, one in enumerate(testers, 1)]
    if playtest.state == Playtest.State.FINISHED:
        scores = [round(writer.gauss(40, 10)) for _ in seats]
        for seat, score in zip(seats, scores, strict=True):
            seat.score, seat.won = score, score == max(scores)
    return seats


def answer(writer: Writer, response: Response, question: Question) -> Answer:
    row = Answer(response=response, question=question.key, text=writer.remark(4, 30))
    if question.kind == Kind.SCALE:
        row.number = writer.choices((1, 2, 3, 4, 5), (1, 2, 5, 8, 4))[0]
    elif question.kind == Kind.MINUTES:
        row.text, row.number = "", writer.randint(3, 20)
    elif question.options:
        row.choice = writer.choice(question.options)
    row.origin = "" if row.value is None else Answer.Origin.PICKED
    return row


def write_journal(
    writer: Writer, version: Version, playtests: list[Playtest], *, is_settled: bool
) -> None:
    game, tags = version.game, ("balance", "theme", "rules", "art", "pace")
    for _ in range(NOTES_A_VERSION):
        text = " ".join(writer.sentence() for _ in range(writer.randint(2, 15)))
        details = {"version": version, "date": version.date, "tags": writer.choice(tags)}
        write_note(game, designer(game.slug), text=text, **details)
    problem = open_problem(game, writer.remark(4, 9), text=writer.remark(10, 40))
    for playtest in playtests[:3]:
        add_evidence(problem, playtest.responses.all()[0].answers.get(question="fun"))
    attempt = name_attempt(problem, version, writer.remark(5, 15))
    if is_settled:
        give_verdict(attempt, "fixed", writer.remark(5, 15))
