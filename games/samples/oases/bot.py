"""A general who spends every bead: on Oases first, then on attacks, then on getting nearer."""

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, dist
from typing import NamedTuple

from games.engine import Action, Bot, Offer, View
from games.samples.oases import routes
from games.samples.oases.draft import Draft, token_of
from games.samples.oases.ground import CHIP, Spot

# The most pairs of pile and target that one search tries, the nearest first.
MOST_TRIES = 24


class Plan(NamedTuple):
    pile: Spot
    # The verb that completes it, once the chain is laid.
    verb: str
    chain: Sequence[Spot] = ()


class General(Bot):
    """It uses no luck, so one that is rebuilt in the middle of an action has the same plan."""

    _plan: Plan | None = None

    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        if offers[0].verb == "pass":
            return offers[0].action()
        draft = Draft(view)
        if not view.get("turn"):
            oases = draft.ground.oases
            remotest = max(draft.ground.vacant, key=lambda one: sum(dist(one, o) for o in oases))
            return Action("give", {"oasis": token_of(remotest)})
        if not (draft.is_begun and self._plan):
            self._plan = Survey(view, draft).best_plan()
        return _next_tap(draft, self._plan)


def _next_tap(draft: Draft, plan: Plan | None) -> Action:
    if not draft.is_begun:
        return Action("pick", {"pile": token_of(plan.pile)}) if plan else Action("wait")
    laid = len(draft.laid)
    if not plan or draft.taken or draft.pile != plan.pile or (laid and not plan.chain):
        return Action("cancel")
    if laid < len(plan.chain):
        spot = plan.chain[laid]
        if routes.snapped(draft.ground, draft.chain, spot):
            return Action("lay", {"at": list(spot)})
        # Snapping has nudged an earlier chip into its way, or a person began this action.
        return Action("done" if laid else "cancel")
    return Action(plan.verb)


class Survey:
    def __init__(self, view: View, draft: Draft) -> None:
        self.ground, self.piles, self.seat = draft.ground, draft.piles, view.seat
        self.found_cost: int = view.rules.params["found_cost"]
        self.enemies = [spot for spot, pile in self.piles.items() if pile.seat != self.seat]
        chips = [0, 0]
        for seat, height in self.piles.values():
            chips[seat] += height
        self.is_ahead = chips[self.seat] > chips[1 - self.seat]
        self.groups = list(self.ground.groups(self.piles, self.seat))
        # What each pile could lay, if its group's spare chips were stacked on it first.
        self.spares = {
            spot: spare
            for group in self.groups
            if (spare := sum(self.piles[spot].height - 1 for spot in group))
            for spot in group
        }

    def best_plan(self) -> Plan | None:
        return self._occupy() or self._attack() or self._found() or self._march()

    def _is_safe(self, spot: Spot) -> bool:
        return self.is_ahead or self._touching(spot, 1 - self.seat) < 2

    def _touching(self, spot: Spot, seat: int) -> int:
        return sum(self.piles[other].seat == seat for other in self.ground.piles_touching(spot))

    def _occupy(self) -> Plan | None:
        return self._shortest(dict.fromkeys(self.ground.vacant, 0))

    def _attack(self) -> Plan | None:
        lacking = {enemy: 2 - self._touching(enemy, self.seat) for enemy in self.enemies}
        return self._shortest({enemy: chips for enemy, chips in lacking.items() if chips > 0})

    def _shortest(self, targets: dict[Spot, int]) -> Plan | None:
        """Each target has the chips to put against it, or 0 if it is an Oasis to stand on."""
        best: tuple[int, bool, Plan] | None = None
        for fewest, must_stack, start, target in sorted(self._in_reach(targets))[:MOST_TRIES]:
            if best and (fewest, must_stack) >= best[:2]:
                break
            most = min(self.spares[start], fewest + 3)
            chain = (
                routes.against(self.ground, start, target, targets[target], most, self._is_safe)
                if targets[target]
                else routes.onto_oasis(self.ground, [start], target, most, self._is_safe)
            )
            if chain:
                is_short = len(chain) >= self.piles[start].height
                plan = Plan(start, "spares") if is_short else Plan(start, "done", chain)
                if not best or (len(chain), is_short) < best[:2]:
                    best = len(chain), is_short, plan
        return best[2] if best else None

    def _in_reach(self, targets: dict[Spot, int]) -> Iterator[tuple[int, bool, Spot, Spot]]:
        slack = self.ground.touching - CHIP
        for start, spare in self.spares.items():
            height, reach = self.piles[start].height, (spare + 1) * CHIP + slack
            for target, chips in targets.items():
                if (gap := dist(start, target)) <= reach:
                    steps = ceil((gap - slack) / CHIP)
                    fewest = max(1, steps - 1) + chips - 1 if chips else steps
                    if fewest <= spare:
                        yield fewest, fewest >= height, start, target

    def _found(self) -> Plan | None:
        for spot in self.spares:
            if self.piles[spot].height >= self.found_cost and spot not in self.ground.oases:
                return Plan(spot, "found")
        return None

    def _march(self) -> Plan | None:
        """Go on from a group's front. If its spare chips are jammed behind, stack them there."""
        targets = [*self.ground.vacant, *self.enemies]
        fronts = sorted(self._nearest(self.spares, targets))
        jammed = None
        for group in sorted(self.groups, key=lambda group: self._gap(group, fronts)):
            for _, start, target in [front for front in fronts if front[1] in group][:MOST_TRIES]:
                most = self.piles[start].height - 1
                if chain := routes.march(self.ground, [start], target, most or 1, self._is_safe):
                    if most:
                        return Plan(start, "done", chain)
                    jammed = jammed or Plan(start, "spares")
                    break
        return jammed

    @staticmethod
    def _nearest(starts: Iterable[Spot], targets: list[Spot]) -> list[tuple[float, Spot, Spot]]:
        return [min((dist(s, t), s, t) for t in targets) for s in starts] if targets else []

    @staticmethod
    def _gap(group: list[Spot], fronts: list[tuple[float, Spot, Spot]]) -> float:
        return next((gap for gap, start, _ in fronts if start in group), 0)
