"""A turn's choices. Cards are marked on the board, then confirmed; each has a whole form too."""

from games.engine import Field, Offer, Pick, View, listed
from games.samples.trick_or_treat import race
from games.samples.trick_or_treat.cards import character, deck_of, power, suits_of
from games.samples.trick_or_treat.hands import counted, sets_held

# Ends the verb of a move that is made with the marked cards.
MARKED = "_marked"


def offers_for(view: View) -> list[Offer]:
    stage = view.get("stage")
    if stage in race.DRAFTING:
        return [race.draft_offer(view)]
    if stage == "roll":
        return [Offer("roll", "Roll the die"), *race.buy_offers(view)]
    if stage == "fortify":
        return _fortifying(view)
    cards, marks = markable(view), view.get(f"marks.{view.seat}")
    mark = Offer("mark", "Mark a card", {"card": Pick(cards)}, optional=True, on_board=True)
    if stage == "search":
        return [*_searching(view, len(marks) == 2), mark]
    count = min(view.get("count"), len(cards))
    label = f"Discard {counted(count)}" if stage == "discard" else stage.capitalize()
    whom = {} if stage == "discard" else _opponent(view)
    named: dict[str, Field] = {"cards": Pick(cards, count, count, label="Cards")}
    confirm = [Offer(stage + MARKED, label, whom)] if len(marks) == count else []
    whole = Offer(stage, label, whom | named, on_board=True)
    return [*confirm, whole, *(_asking_widely(view) if stage == "ask" else ()), mark]


def markable(view: View) -> dict[str, str]:
    """Names by key."""
    stage, held = view.get("stage"), {card.key for card in view.cards(f"hand.{view.seat}")}
    if stage == "search":
        held |= {card.key for card in view.cards("discards")}
    from_hand = stage in ("discard", "search")
    deck = deck_of(view.rules)
    return {key: card.name for key, card in deck.items() if (key in held) == from_hand}


def _opponent(view: View) -> dict[str, Field]:
    others = [seat for seat in range(view.rules.players) if seat != view.seat]
    only = others[0] if len(others) == 1 else None
    return {"opponent": Pick(others, label="Opponent", of="seat", default=only)}


def _asking_widely(view: View) -> list[Offer]:
    ranks = dict.fromkeys(card.values["Rank"] for card in deck_of(view.rules).values())
    return [
        Offer(
            f"ask_{kind}",
            f"Ask for a {kind}",
            _opponent(view) | {kind: Pick(list(options), label=kind.capitalize())},
        )
        for kind, options in (("rank", ranks), ("suit", suits_of(view.rules)))
        if str(view.get("roll")) in (power(view, view.seat, f"Asks {kind} on") or "")
    ]


def _fortifying(view: View) -> list[Offer]:
    ranks = list(sets_held(view, view.seat))
    offers = [Offer("fortify", "Fortify", {"rank": Pick(ranks, label="Rank to discard")})]
    decline = Offer("decline", "Do not Fortify")
    if not ranks:
        return [decline]
    return offers if view.rules.params["fortify_forced"] == "on" else [*offers, decline]


def _searching(view: View, is_marked: bool) -> list[Offer]:
    label = f"Search for {view.rules.params['search_cost']} TP"
    fields: dict[str, Field] = {
        name: Pick({card.key: card.name for card in view.cards(slot)}, label=name.capitalize())
        for name, slot in (("take", "discards"), ("give", f"hand.{view.seat}"))
    }
    confirm = [Offer("search" + MARKED, label)] if is_marked else []
    return [*confirm, Offer("end", "End your turn"), Offer("search", label, fields, on_board=True)]


def prompt_for(view: View) -> str:
    if view.seat not in view.awaited:
        return ""
    stage, count = view.get("stage"), counted(view.get("count") or 0)
    if stage == "roll":
        return character(view, view.seat).face.text
    marked = [deck_of(view.rules)[key].name for key in view.get(f"marks.{view.seat}")]
    if marked and len(marked) == view.get("count"):
        return f"You chose {listed(marked)}."
    return {
        "suit": "Whoever first holds their whole suit wins.",
        "court": "Each character has its own power.",
        "ask": f"Ask: tap {count} that one opponent may hold.",
        "steal": "Steal: tap a card that an opponent may hold.",
        "discard": f"Tap {count} of yours to discard.",
        "fortify": f"Four cards of one rank earn {view.rules.params['fortify_tp']} TP.",
        "search": "To Search, tap a discard and one of your cards.",
    }[stage]
