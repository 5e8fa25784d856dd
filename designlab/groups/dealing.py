"""Sharing out games to review, as evenly as can be. It knows nothing of the database."""

from collections import deque
from collections.abc import Collection, Iterable, Mapping
from random import Random

# A reviewer and a game, by their ids.
Pairing = tuple[int, int]


def deal(
    reviewers: Mapping[int, Collection[int]],
    games: Collection[int],
    each: int | None,
    *,
    begun: Collection[Pairing] = (),
    dealt: Collection[Pairing] = (),
    may_move: bool = True,
    chance: Random,
) -> set[Pairing]:
    """What is left to review, besides what is `begun`, which stays where it is.

    `reviewers` gives each one's own games, which they never get. They get `each` in all, or with
    None every game. What was `dealt` before is kept, unless moving it makes the deal more even.
    Ties go by `chance`, or a designer could work out who their hidden reviewers are.
    """
    hands = _Hands(reviewers, _shuffled(games, chance), begun)
    room = {one: len(games) if each is None else each - len(hands.held[one]) for one in reviewers}
    for reviewer, game in _shuffled(dealt, chance):
        if reviewer in reviewers and room[reviewer] > 0 and hands.may_take(reviewer, game):
            hands.give(reviewer, game)
            room[reviewer] -= 1
    kept = hands.movable()
    for reviewer in _shuffled(reviewers, chance):
        free = [game for game in hands.load if hands.may_take(reviewer, game)]
        chance.shuffle(free)
        for game in sorted(free, key=hands.load.__getitem__)[: max(room[reviewer], 0)]:
            hands.give(reviewer, game)
    # What nobody has seen yet moves first.
    hands.even_out(leaving=kept)
    if may_move:
        hands.even_out(leaving=set())
    return hands.movable()


def _shuffled(items: Iterable, chance: Random) -> list:
    ordered = sorted(items)
    chance.shuffle(ordered)
    return ordered


class _Hands:
    def __init__(
        self, own: Mapping[int, Collection[int]], games: list[int], begun: Iterable[Pairing]
    ) -> None:
        self.own = own
        self.load = dict.fromkeys(games, 0)
        self.held: dict[int, set[int]] = {reviewer: set() for reviewer in own}
        # By game, those who hold it and have not begun.
        self.holders: dict[int, list[int]] = {game: [] for game in games}
        for reviewer, game in begun:
            self.held.setdefault(reviewer, set()).add(game)
            if game in self.load:
                self.load[game] += 1

    def may_take(self, reviewer: int, game: int) -> bool:
        return (
            game in self.load and game not in self.held[reviewer] and game not in self.own[reviewer]
        )

    def give(self, reviewer: int, game: int) -> None:
        self.held[reviewer].add(game)
        self.holders[game].append(reviewer)
        self.load[game] += 1

    def take_back(self, reviewer: int, game: int) -> None:
        self.held[reviewer].remove(game)
        self.holders[game].remove(reviewer)
        self.load[game] -= 1

    def movable(self) -> set[Pairing]:
        return {(reviewer, game) for game, all_ in self.holders.items() for reviewer in all_}

    def even_out(self, leaving: set[Pairing]) -> None:
        """Pass reviews on, from the games with most to any with two fewer, until none can be."""
        unsettled = list(self.load)
        while unsettled:
            loads = [self.load[game] for game in unsettled]
            if max(loads) - min(loads) < 2:
                return
            unsettled = self._pass_one_on(unsettled, max(loads), leaving)

    def _pass_one_on(self, games: list[int], most: int, leaving: set[Pairing]) -> list[int]:
        """By the shortest chain of swaps. With none, the games that it tried are settled.

        Gives those that are not.
        """
        queue = deque(game for game in games if self.load[game] == most)
        unreached = sorted((g for g in games if self.load[g] < most), key=self.load.__getitem__)
        came_by: dict[int, Pairing] = {}
        while queue:
            source = queue.popleft()
            for reviewer in self.holders[source]:
                if (reviewer, source) in leaving:
                    continue
                barred = []
                for game in unreached:
                    if not self.may_take(reviewer, game):
                        barred.append(game)
                        continue
                    came_by[game] = (reviewer, source)
                    if self.load[game] <= most - 2:
                        self._swap_along(came_by, game)
                        return games
                    queue.append(game)
                unreached = barred
        return unreached

    def _swap_along(self, came_by: dict[int, Pairing], game: int) -> None:
        while game in came_by:
            reviewer, source = came_by[game]
            self.take_back(reviewer, source)
            self.give(reviewer, game)
            game = source
