"""A player's answer, as play. What the next lines make plain is left to them."""

import re
from collections.abc import Sequence

from games.engine import listed
from games.sheet.language import tree
from games.sheet.machine.values import Card, Item, Player, Row, Space, Words
from games.sheet.table.telling import words
from games.sheet.table.telling.clauses import Clause
from games.sheet.table.telling.events import Answered, Changed, Event, Moved, Things

Answer = tuple[tree.Question, Things]
# An option that opens with one of these is told as a deed: "Pay a coin" is "Ann pays a coin".
_VERBS = re.compile(
    "accept|accuse|attack|bank|bet|bid|build|buy|call|challenge|claim|collect|defend|discard"
    "|draw|end|explore|fight|flee|fold|gain|gather|give|heal|hire|hold|keep|leave|move|pass"
    "|pay|place|play|raise|recruit|reroll|rest|roll|search|sell|skip|sleep|spend|stand|stay"
    "|steal|stop|swap|take|trade|use|vote|wait"
)
# With one of these it would need more than its first word changed.
_AWKWARD = {"and", "or", "then", "i", "me", "my", "you", "your", "yourself"}
# Names that say nothing which the answer does not.
_PLAIN = {"card", "cards", "player", "players", "space", "spaces", "choice", "option", "answer"}
_PLAIN |= {"rival", "opponent"}
# An answer with one of these names is itself a deed.
_DEEDS = {"guess": "guesses", "bid": "bids", "bet": "bets", "vote": "votes for", "call": "calls"}
_DEEDS |= {"target": "targets", "kept": "keeps", "keep": "keeps", "purchase": "buys"}


def answer_clause(
    reader: int, event: Answered, later: Sequence[Event], playing: Item | None
) -> tuple[Clause | None, Event | None]:
    """Also the later event that it has told. `playing` is a card whose play is still untold."""
    player = event.setting.actor
    label = "".join(p if isinstance(p, str) else words.things_for(reader, p) for p in event.label)
    label, answers = label.strip(), list(event.answers)
    if not event.is_named:
        figures = "; ".join(_figure(reader, answer) for answer in answers if answer[1])
        return Clause(f"{label}: {figures}" if figures else label.rstrip(".")), None
    target = next((a for a in answers if [type(t.value) for t in a[1]] == [Player]), None)
    if playing and target:
        answers.remove(target)
        aimed = "themselves" if target[1][0].value is player else target[1][0].value.name
        deed = f"plays {words.name_of(playing)} on {aimed}"
        return Clause(" and ".join([deed, *_chosen(reader, answers, player)]), player), None
    deed, told = _deed(label), None
    if deed and " " not in deed and answers and answers[0][1]:
        question, things = answers.pop(0)
        told = next((each for each in later if _moves(each, things)), None)
        things = _as_seen_after(told, things)
        deed += f" {'for ' * (deed == 'votes')}{_answer(reader, question, things, player)}"
    elif label and not deed:
        deed = f"chooses “{label}”"
    told = told or next((each for each in later if _ticks_off(each, answers)), None)
    others = [each for each in later if each is not told]
    is_alone = len(event.answers) == 1
    answers = [answer for answer in answers if not _is_plain_from(answer, others, is_alone)]
    if deed.startswith("chooses") and answers:
        deed += f" ({'; '.join(_figure(reader, answer) for answer in answers)})"
        answers = []
    said = " and ".join(filter(None, [deed, *_chosen(reader, answers, player)]))
    played = told.cards[0].value if isinstance(told, Moved) and len(told.cards) == 1 else None
    return (Clause(said, player, plays=played) if said else None), told


def is_told_by(event: Answered, clause: Clause, following: Clause) -> bool:
    """Whether the next clause says the same in other words, as "rolls 4" does for "Roll"."""
    opening = event.label[0].split()[:1] if event.label and isinstance(event.label[0], str) else []
    if not opening or clause.subject is not following.subject or event.answers:
        return False
    verb = _conjugated(opening[0].casefold())
    return following.words.startswith((f"{verb} ", "picks up ") if verb == "takes" else f"{verb} ")


def _deed(label: str) -> str:
    first, *rest = label.rstrip(".!").split() or [""]
    if (
        not _VERBS.fullmatch(first.casefold())
        or "," in label
        or _AWKWARD & {w.casefold() for w in rest}
    ):
        return ""
    return " ".join([_conjugated(first.casefold()), *rest])


def _conjugated(verb: str) -> str:
    return verb + ("es" if verb.endswith(("s", "ch")) else "s")


def _chosen(reader: int, answers: Sequence[Answer], player: Player) -> list[str]:
    if not answers:
        return []
    if all(_is_typed(question) for question, _ in answers) and len(answers) > 1:
        figures = [_figure(reader, answer) for answer in answers if answer[1]]
        return [f"enters {listed(figures) or 'nothing'}"]
    deeds, choices = [], []
    for question, things in answers:
        if verb := _DEEDS.get(question.name.key):
            deeds.append(f"{verb} {_answer(reader, question, things, player)}")
        elif question.name.key == "points" and _is_typed(question) and things:
            number = _answer(reader, question, things, player)
            deeds.append(f"enters {number} {'point' if number == '1' else 'points'}")
        else:
            choices.append(_choice(reader, question, things, player))
    return [f"chooses {listed(choices)}", *deeds] if choices else deeds


def _choice(reader: int, question: tree.Question, things: Things, player: Player) -> str:
    name = words.noun(question.name.text)
    if not things:
        return f"none as {name}" if words.is_participle(name) else f"no {name}"
    answer = _answer(reader, question, things, player)
    if question.name.key in _PLAIN:
        return answer
    return f"{answer} as {name if words.is_participle(name) else f'the {name}'}"


def _figure(reader: int, answer: Answer) -> str:
    return f"{words.noun(answer[0].name.text)} {_answer(reader, *answer, None)}"


def _answer(reader: int, question: tree.Question, things: Things, player: Player | None) -> str:
    if len(things) == 1:
        [thing] = things
        if thing.value is player:
            return "themselves"
        if question.is_in_words and isinstance(thing.value, Words):
            return f"“{thing.value.shown}”"
        if isinstance(thing.value, Card) and thing.holder is not player:
            return words.card_at_rest(reader, thing)
    return words.things_for(reader, things)


def _is_typed(question: tree.Question) -> bool:
    return question.source is None or isinstance(question.source, tree.Range)


def _is_plain_from(answer: Answer, later: Sequence[Event], is_alone: bool) -> bool:
    """Its cards move next, or something is put on its space, or its number is scored."""
    question, things = answer
    if any(_moves(event, things) for event in later):
        return True
    if len(things) != 1 or not (is_alone and later) or not isinstance(change := later[0], Changed):
        return False
    value, owner, now = things[0].value, change.held.owner, change.after.value
    if isinstance(value, Space | Row | Words):
        return value is owner or value is now
    if isinstance(owner, Space) and isinstance(question.source, tree.Range):
        return value in (owner.number, owner.column, owner.row)
    is_own_counter = change.held.holding.shape == "counter" and owner is change.setting.actor
    is_points = _is_typed(question) and question.name.key not in _DEEDS
    return is_own_counter and is_points and bool(value == now - change.before)


def _as_seen_after(move: Event | None, things: Things) -> Things:
    """The answer stands in for its cards' move, so it names them to all who see them land."""
    seen = {card.value: card.audience for card in move.cards} if isinstance(move, Moved) else {}
    return tuple(t._replace(audience=t.audience | seen.get(t.value, 0)) for t in things)


def _ticks_off(event: Event, answers: Sequence[Answer]) -> bool:
    """What was chosen goes from one of the player's rows to another, as a box that is filled."""
    if not (isinstance(event, Moved) and any(_moves(event, things) for _, things in answers)):
        return False
    ends = (*event.sources, event.place)
    return all(end.holding.shape == "row" and end.owner is event.setting.actor for end in ends)


def _moves(event: Event, things: Things) -> bool:
    if not (things and isinstance(event, Moved) and event.how == "play"):
        return False
    return {thing.value for thing in things} <= {card.value for card in event.cards}
