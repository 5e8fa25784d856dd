"""Changing counters, moving cards and rolling dice, and telling those who may know."""

from games.engine import EVERYONE, Number, Pick, Piece, Table, listed, who
from games.sheet.data.parts import ORDINARY_DICE, Counter, Deck, Die, RollTable
from games.sheet.data.refs import BLANK, LARGEST, ONE, worded_number
from games.sheet.plain.dice import MOST_DICE
from games.sheet.play import card_use
from games.sheet.play.kit import Kit
from games.sheet.play.scope import Hands, Value, number_text


def within_limits(scope: Hands, counter: Counter, number: int) -> int:
    least, most = scope.number(counter.least), scope.number(counter.most)
    number = min(number, LARGEST if most is None else most)
    return max(number, -LARGEST if least is None else least)


def set_counter(scope: Hands, counter: Counter, seat: int | None, number: int) -> None:
    table, slot = scope.table, scope.counter_slot(counter, seat)
    if slot is None:
        return
    before, after = table.get(slot), within_limits(scope, counter, number)
    if after == before:
        return
    table.set(slot, after)
    if not table.logged:
        return
    sharing = [s for s in range(table.rules.players) if scope.counter_slot(counter, s) == slot]
    owner = {
        "player": f"{who(seat or 0)}’s ",
        "team": f"{table.get(f'team.{seat}')} ",
        "shared": "",
    }[counter.kept]
    told = f"{owner}{counter.name}: {number_text(before)} → {number_text(after)}."
    if not counter.secret:
        table.say(told)
    elif counter.kept != "shared":
        table.say(told, to=sharing)


def add_to_counter(scope: Hands, counter: Counter, seat: int | None, amount: int) -> None:
    set_counter(scope, counter, seat, (scope.counter_of(counter, seat) or 0) + amount)


def place_title(kit: Kit, slot: str) -> str:
    deck, declared, owner = kit.place(slot)
    label = declared.label if declared.label.startswith(deck.name) else declared.label.lower()
    return f"the {label}" if owner is None else f"{who(owner)}’s {label}"


def is_open(kit: Kit, slot: str) -> bool:
    return kit.place(slot)[1].sees == EVERYONE


def card_value(card: Piece) -> Value:
    return Value(card.name, list_name=card.list_name, card_key=card.key, piece=card.id)


def move_cards(scope: Hands, cards: list[Piece], source: str, to: str) -> None:
    for card in cards:
        scope.table.move(card, to)
    _tell_of_cards(scope, cards, source, to)


def move_picked(scope: Hands, cards: list[Piece], source: str, to: str) -> None:
    if len(cards) == 1:
        card_use.note_move(scope, cards[0], source, to)
    move_cards(scope, cards, source, to)


def move_all(scope: Hands, source: str, to: str) -> None:
    if scope.kit.place(source)[1].start:
        draw(scope, scope.table.count(source), source, to)
    elif source != to:
        move_cards(scope, scope.table.cards(source), source, to)


def draw(scope: Hands, count: int, source: str, to: str, tell: bool = True) -> list[Piece]:
    """From a hand, the cards are taken at random."""
    table, drawn = scope.table, list[Piece]()
    deck, declared, _ = scope.kit.place(source)
    for _ in range(count if source != to else 0):
        if declared.start and deck.refills and not table.count(source):
            _shuffle_discards_in(scope, source, unless=to if drawn else "")
        if (card := table.draw(source, to, blind=declared.shape == "hand")) is None:
            break
        drawn.append(card)
    if tell:
        _tell_of_cards(scope, drawn, source, to)
    return drawn


def reshuffle(scope: Hands, pile: str) -> None:
    _shuffle_discards_in(scope, pile)
    scope.table.shuffle(pile)


def deal(scope: Hands, deck: Deck) -> None:
    for pile in _piles(scope.table, deck):
        scope.table.shuffle(pile)
    for seat in range(scope.table.rules.players) if deck.hands != "none" else ():
        pile = f"cards.{deck.key}.pile" + f".{seat}" * deck.per_player
        draw(scope, scope.whole(deck.dealt), pile, f"cards.{deck.key}.hand.{seat}", tell=False)


def refill_rows(scope: Hands) -> None:
    for deck in scope.kit.sheet.decks:
        for pile in _piles(scope.table, deck) if deck.row != BLANK else ():
            row = _beside(pile, "row")
            draw(scope, scope.whole(deck.row) - scope.table.count(row), pile, row, tell=False)


def roll(scope: Hands, key: str, count: int, seat: int | None) -> Value:
    table, item = scope.table, scope.kit.items.get(key)
    name = item.name if item else key
    rolled = [_roll_one(table, key, item) for _ in range(min(count, MOST_DICE))]
    total = sum(value.number or 0 for value in rolled)
    result = rolled[0] if len(rolled) == 1 else Value("", total)
    if rolled:
        shown = ", ".join(map(str, rolled))
        if len(rolled) > 1 and any(value.number is not None for value in rolled):
            shown += f" (total {result})"
        dice = name if len(rolled) == 1 else f"{len(rolled)} × {name}"
        table.say(f"Rolled {dice}{'' if seat is None else f' for {who(seat)}'}: {shown}.")
        # The number tells a new roll from the last one when they come out the same.
        table.set("last_roll", f"Roll {table.add('rolls')}, {dice}: {shown}")
    return result


def _roll_one(table: Table, key: str, item: object) -> Value:
    if item is None:
        faces = [str(number) for number in range(1, ORDINARY_DICE[key] + 1)]
        label = f"What did the {key} show?"
        # Up to a d12, a real roll is entered with one tap.
        shown = table.chance(label, Pick(faces) if len(faces) <= 12 else Number(1, len(faces)))
        return Value("", int(shown) * ONE)
    if isinstance(item, Die):
        sides = [Value(*worded_number(face)) for face in item.faces]
        labels = {str(index): side.text for index, side in enumerate(sides)}
        return sides[int(table.chance(f"What did {item.name} show?", Pick(labels)))]
    assert isinstance(item, RollTable)
    labels = {str(number): f"{number}. {row}" for number, row in enumerate(item.rows, start=1)}
    number = int(table.chance(f"What was rolled on {item.name}?", Pick(labels)))
    return Value(item.rows[number - 1], number * ONE)


def _piles(table: Table, deck: Deck) -> list[str]:
    pile = f"cards.{deck.key}.pile"
    return [f"{pile}.{seat}" for seat in range(table.rules.players)] if deck.per_player else [pile]


def _beside(pile: str, zone: str) -> str:
    _, key, _, *owner = pile.split(".")
    return ".".join(["cards", key, zone, *owner])


def _shuffle_discards_in(scope: Hands, pile: str, unless: str = "") -> None:
    """Cards that are being turned onto the discards do not come round again in the same draw."""
    discards = _beside(pile, "discards")
    if discards != unless and scope.table.count(discards):
        scope.table.move_all(discards, pile)
        scope.table.shuffle(pile)
        scope.table.say(f"The discards are shuffled into {place_title(scope.kit, pile)}.")


def _tell_of_cards(scope: Hands, cards: list[Piece], source: str, to: str) -> None:
    kit = scope.kit
    if not (cards and scope.table.logged):
        return
    what = "A card" if len(cards) == 1 else f"{len(cards)} cards"
    if len(cards) <= 5 and (is_open(kit, source) or is_open(kit, to)):
        what = listed(card.name for card in cards)
    scope.table.say(f"{what}: from {place_title(kit, source)} to {place_title(kit, to)}.")
