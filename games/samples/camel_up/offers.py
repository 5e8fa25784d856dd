"""The five things that a turn may be. With real dice, one device takes them for every player."""

from games.engine import Field, Offer, Pick, View
from games.samples.camel_up.bets import PILES, cards_of, is_closed, top_tiles
from games.samples.camel_up.components import components_of
from games.samples.camel_up.payouts import coins
from games.samples.camel_up.track import MIRAGE, OASIS, tile_spaces

SIDES = {OASIS: "Oasis, +1", MIRAGE: "Mirage, −1"}


def camels(view: View, keys: list[str]) -> Pick:
    names = components_of(view.rules).names
    return Pick({key: names[key] for key in keys}, label="Camel")


def turn_offers(view: View, seat: int, is_real: bool) -> list[Offer]:
    die: dict[str, Field] = {"camel": camels(view, view.get("unused"))} if is_real else {}
    offers = [Offer("roll", "Roll", die, on_board=is_real)]
    if tiles := top_tiles(view):
        bet: dict[str, Field] = {"camel": camels(view, list(tiles))}
        offers.append(Offer("leg_bet", "Take a leg bet", bet, on_board=True))
    if spaces := tile_spaces(view, seat):
        tile: dict[str, Field] = {
            "space": Pick(spaces, label="Space"),
            "side": Pick(SIDES, label="Side"),
        }
        offers.append(Offer("desert", "Place the desert tile", tile, on_board=True))
    if not is_closed(view):
        offers += [*_overall(view, seat, is_real), *_revoke(view, seat)]
    return offers


def _overall(view: View, seat: int, is_real: bool) -> list[Offer]:
    names = components_of(view.rules).names
    if len(cards_of(view, seat)) >= len(names):
        return []
    fields: dict[str, Field] = {"pile": Pick(PILES, label="Pile")}
    if not is_real:
        played = view.get(f"backed.{seat}").values()
        fields["camel"] = camels(view, [camel for camel in names if camel not in played])
    return [Offer("overall", "Overall bet", fields)]


def _revoke(view: View, seat: int) -> list[Offer]:
    params = view.rules.params
    fee = params["revoke_fee"]
    if view.get(f"revoked.{seat}") >= params["revokes"] or view.get(f"score.{seat}") < fee:
        return []
    names, known = components_of(view.rules).names, view.get(f"backed.{seat}") or {}
    cards = {
        card: f"{PILES[pile]}: {names[known[card]] if card in known else f'card {place}'}"
        for pile, place, card in cards_of(view, seat)
    }
    card: dict[str, Field] = {"card": Pick(cards, label="Which card?")}
    return [Offer("revoke", f"Revoke for {coins(fee)}", card)] if cards else []
