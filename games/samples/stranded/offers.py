"""What a digital table asks of a pirate at each stage of a turn."""

from games.engine import Action, Offer, Pick, Piece, Point, View, who
from games.samples.stranded import fights, gear
from games.samples.stranded.island import Square, distance, island_of, pawns_of
from games.samples.stranded.rules import is_on


def offers_to(view: View) -> list[Offer]:
    seat = view.seat
    match view.get("stage"):
        case "place":
            island = island_of(view.rules)
            square = Point(0, 0, island.width - 1, island.height - 1, "Square, counted from 0")
            return [Offer("place", "Start on a square", {"square": square}, on_board=True)]
        case "start":
            return [_step(view), *_equip(view), *_arrange(view)]
        case "roll":
            return [Offer("roll", "Roll the die"), *_attack(view)]
        case "boots":
            return [_step(view), Offer("roll", "Stay and roll"), *_attack(view)]
        case "spoils":
            return list(fights.SPOILS)
        case "flee":
            run = Offer("run", f"Run Away ({view.rules.params['run_target']}+)")
            return [run, fights.GIVE_IN]
        case "lose":
            foe = view.get("foe")
            from_hand = foe["effect"] == "discard"
            cards = view.cards(f"hand.{seat}") if from_hand else fights.at_stake(view, seat)
            return [fights.offer_to_lose(cards, foe["n"])]
        case "take":
            held = {
                p: gear.unlike(view.cards(f"{p}.{view.get('victim')}")) for p in ("board", "hand")
            }
            return [
                Offer(f"take_{place}", f"Take from their {place}", {"card": Pick(cards)})
                for place, cards in held.items()
                if cards
            ]
    return [*_equip(view), _done(view), *_arrange(view)]


def refusal(view: View, action: Action) -> str | None:
    if action.verb == "arrange":
        return gear.board_misfit(view.rules, fights.several(action.values["cards"]))
    if action.verb == "place":
        square = tuple(action.values["square"])
        if square not in island_of(view.rules).coast:
            return "Start on the coast: Land that is next to the Sea."
        if square not in landings(view):
            spacing = view.rules.params["spacing"]
            return f"Start at least {spacing} spaces from other pawns, or as far as you can."
    return None


def prompt(view: View) -> str:
    stage = view.get("stage")
    if stage in ("salvage", "end"):
        excess = _excess(view)
        return f"You are {excess} over your hand limit." if excess > 0 else ""
    return fights.fight_prompt(view) or {
        "place": "Tap a marked square to start on.",
        "start": "Tap a square next to your pawn.",
        "roll": "A rival is in range. Roll, or attack instead.",
        "boots": "Boots! Tap a square, or stay.",
    }.get(stage, "")


def landings(view: View) -> list[Square]:
    pawns = list(pawns_of(view).values())
    return island_of(view.rules).landings(pawns, view.rules.params["spacing"])


def in_range(sight: gear.Sight, seat: int) -> list[int]:
    if not is_on(sight.rules, "pvp"):
        return []
    pawns = pawns_of(sight)
    here = pawns.pop(seat)
    return [rival for rival, square in pawns.items() if distance(here, square) <= 1]


def best_board(sight: gear.Sight, seat: int) -> list[Piece]:
    return gear.fitted(sight.rules, sight.cards(f"board.{seat}") + sight.cards(f"hand.{seat}"))


def _step(view: View) -> Offer:
    island = island_of(view.rules)
    steps = island.steps[pawns_of(view)[view.seat]].items()
    ways = {way: f"{way.capitalize()} ({island.terrain[there]})" for way, there in steps}
    return Offer("step", "Step", {"way": Pick(ways, label="Which way?")}, on_board=True)


def _attack(view: View) -> list[Offer]:
    own = gear.attack_of(view, view.seat)
    rivals = {
        rival: f"{who(rival)}: your {own} against {gear.attack_of(view, rival)}"
        for rival in in_range(view, view.seat)
    }
    return [Offer("attack", "Attack", {"rival": Pick(rivals, label="Whom?")})] if rivals else []


def _equip(view: View) -> list[Offer]:
    """The arrangement that almost everyone wants, in one tap."""
    board = view.cards(f"board.{view.seat}")
    better = [card for card in best_board(view, view.seat) if card not in board]
    if not better:
        return []
    return [Offer("equip", f"Lay out {gear.spelled(better) if len(better) < 3 else 'your best'}")]


def _arrange(view: View) -> list[Offer]:
    board = view.cards(f"board.{view.seat}")
    cards = [*board, *filter(gear.slot_of, view.cards(f"hand.{view.seat}"))]
    pick = Pick(cards, 0, len(cards), "Raised cards go on your board", default=board)
    return [Offer("arrange", "Rearrange", {"cards": pick})] if cards else []


def _excess(view: View) -> int:
    return view.count(f"hand.{view.seat}") - gear.hand_limit_of(view, view.seat)


def _done(view: View) -> Offer:
    if (excess := _excess(view)) > 0:
        pick = Pick(view.cards(f"hand.{view.seat}"), excess, excess)
        return Offer("discard", f"Discard {excess}", {"cards": pick})
    return Offer("done", "Ready" if view.get("stage") == "salvage" else "End turn")
