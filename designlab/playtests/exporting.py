"""A game's playtests and responses, as JSON records and as rows for a spreadsheet."""

from collections.abc import Container
from functools import cache
from typing import Any

from django.utils import timezone

from designlab.designs.models import Game
from designlab.playtests.feedback.questions import Kind
from designlab.playtests.feedback.tags import tag_names_by_answer
from designlab.playtests.listing import newest_playtests, newest_responses, questions_answered
from designlab.playtests.log.card_marks import CardMark, card_names, marked_cards
from designlab.playtests.log.own_measures import measures_by_key
from designlab.playtests.models import Answer, Playtest, Response

Record = dict[str, Any]
# A prefetch names each row in one query, and SQLite limits how many values a query holds.
ROWS_AT_ONCE = 500


def playtest_records(game: Game) -> list[Record]:
    """Oldest first, without games still in play."""
    playtests = newest_playtests(game).exclude(state=Playtest.State.PLAYING)
    playtests = playtests.prefetch_related("photos")
    cards = cache(card_names)
    return [
        _playtest(playtest, cards(playtest.version) if playtest.card_marks else {})
        for playtest in playtests.iterator(ROWS_AT_ONCE)
    ][::-1]


def response_records(game: Game) -> list[Record]:
    tags = tag_names_by_answer(game)
    responses = newest_responses(game).iterator(ROWS_AT_ONCE)
    return [_response(response, tags) for response in responses][::-1]


def playtest_rows(game: Game) -> list[list[str | float]]:
    titles = {key: measure.name for key, measure in measures_by_key(game).items()}
    records = playtest_records(game)
    seat_columns = _seat_columns(records)
    rows = [_playtest_row(record, seat_columns, titles) for record in records]
    return _table(rows, _PLAYTEST_COLUMNS)


def response_rows(game: Game) -> list[list[str | float]]:
    """A question that takes a value has one column for that and another for the words."""
    questions = list(questions_answered(newest_responses(game)))
    rows = []
    for record in response_records(game):
        row = {heading: record[name] for heading, name in _RESPONSE_COLUMNS.items()}
        for question in questions:
            answer = record["answers"].get(question.key, {})
            if question.kind == Kind.TEXT:
                row[_unused(question.wording, row)] = answer.get("text")
            else:
                row[_unused(question.wording, row)] = answer.get("value")
                row[_unused(f"{question.title}, in words", row)] = answer.get("text")
        if record["group"]:
            row[_unused("Review for", row)] = record["group"]
        answers = record["answers"].values()
        row[_unused("Points at", row)] = [one["points_at"] for one in answers if one["points_at"]]
        row[_unused("Tags", row)] = sorted({tag for one in answers for tag in one["tags"]})
        rows.append(row)
    return _table(rows, _RESPONSE_COLUMNS)


_PLAYTEST_COLUMNS = {
    "Date": "date",
    "Version": "version",
    "Minutes": "minutes",
    "Outcome": "ending",
    "Abandoned": "abandoned",
    "Co-operative": "cooperative",
    "Seat order known": "seat_order_known",
    "Kind of test": "kind",
    "Notes": "notes",
    "UUID": "uuid",
}
_RESPONSE_COLUMNS = {
    "Date": "date",
    "Version": "version",
    "Name": "name",
    "Seat": "seat",
    "First time": "first_time",
    "Playtest UUID": "playtest",
    "UUID": "uuid",
}


def _playtest(playtest: Playtest, cards: dict[str, str]) -> Record:
    return {
        "uuid": str(playtest.uuid),
        "date": playtest.date and playtest.date.isoformat(),
        "version": playtest.version and playtest.version.label,
        "source": playtest.source,
        "abandoned": playtest.state == Playtest.State.ABANDONED,
        "kind": playtest.kind,
        "cooperative": playtest.is_cooperative,
        "seat_order_known": playtest.seat_order_known,
        "patched": playtest.is_patched,
        "minutes": playtest.minutes,
        "ending": playtest.ending,
        "options": playtest.options,
        "measures": playtest.measures,
        "cards": {mark.value: names for mark, names in marked_cards(playtest, cards).items()},
        "photos": [{"name": photo.name, "file": photo.key} for photo in playtest.photos.all()],
        "notes": playtest.notes,
        "players": [
            {
                "name": seat.tester.name if seat.tester else "",
                "score": seat.score,
                "winner": seat.won,
                "role": seat.role,
                "team": seat.team,
                "bot": seat.is_bot,
                "bot_moves": seat.bot_moves,
            }
            for seat in playtest.seats.all()
        ],
    }


def _response(response: Response, tags: dict[int, list[str]]) -> Record:
    return {
        "uuid": str(response.uuid),
        "date": timezone.localdate(response.created_at).isoformat(),
        "version": response.version and response.version.label,
        "playtest": response.playtest and str(response.playtest.uuid),
        "seat": response.known_seat,
        "name": response.tester.name if response.tester else "",
        "group": response.group_name,
        "form": response.form,
        "first_time": response.is_first_time,
        "answers": {
            one.question: _answer(one, tags.get(one.pk, [])) for one in response.answers_in_order
        },
    }


def _answer(answer: Answer, tags: list[str]) -> Record:
    return {
        "question": answer.asked.wording,
        "text": answer.text,
        "value": answer.value,
        "origin": answer.origin,
        "points_at": answer.pointer_name,
        "tags": tags,
    }


def _seat_columns(records: list[Record]) -> dict[str, tuple[int, str]]:
    """The same for every row, so that each player's columns stand together."""
    players = [player for record in records for player in record["players"]]
    parts = {"": "name", " score": "score", " won": "winner"}
    parts |= {f" {part}": part for part in ("role", "team") if any(p[part] for p in players)}
    seats = max((len(record["players"]) for record in records), default=0)
    return {f"Player {n + 1}{end}": (n, part) for n in range(seats) for end, part in parts.items()}


def _playtest_row(
    record: Record, seat_columns: dict[str, tuple[int, str]], titles: dict[str, str]
) -> Record:
    row = {heading: record[name] for heading, name in _PLAYTEST_COLUMNS.items()}
    row["Number of players"] = len(record["players"]) or None
    row["Bots"] = sum(bool(one["bot"] or one["bot_moves"]) for one in record["players"]) or None
    for heading, (place, part) in seat_columns.items():
        row[heading] = record["players"][place][part] if place < len(record["players"]) else None
    lists = {f"Cards {mark.label.lower()}": record["cards"][mark] for mark in CardMark}
    lists["Photos"] = [photo["name"] for photo in record["photos"]]
    row |= {heading: names for heading, names in lists.items() if names}
    measures = [(titles.get(key, key), count) for key, count in record["measures"].items()]
    for name, value in [*record["options"].items(), *measures]:
        row[_unused(name, row.keys() | lists.keys())] = value
    return row


def _unused(heading: str, taken: Container[str]) -> str:
    return _unused(f"{heading} (2)", taken) if heading in taken else heading


def _table(rows: list[Record], always: dict[str, str]) -> list[list[str | float]]:
    headings: list[Any] = list(dict.fromkeys([*always, *(name for row in rows for name in row)]))
    return [headings, *([_cell(row.get(heading)) for heading in headings] for row in rows)]


def _cell(value: Any) -> str | float:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return int(value) if value == int(value) else value
    if isinstance(value, list):
        return "; ".join(str(_cell(each)) for each in value)
    return "" if value is None else str(value)
