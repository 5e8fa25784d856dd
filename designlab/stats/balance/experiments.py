"""Cards and options: which are too strong, which are dead, and which experiment would tell."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from designlab.stats.anytime import anytime_interval
from designlab.stats.balance.readings import (
    CARD_LEVEL,
    EXTREME,
    JudgedShare,
    Verdict,
    usual_share,
    verdict,
    won,
)
from designlab.stats.methods import ALPHA, Estimate
from games.balance import topics
from games.balance.evidence import CARD, WHOLE, Evidence, Outline, Tally, Trial

# Parts of the usual share. To fall to the first is to lose clearly; the second is no loss.
CLEAR_LOSS, NO_LOSS = 0.8, 0.9
# No loss is believed once the interval rules out falling to this.
HEAVY_LOSS = 0.6
# Of the times that chance would take it: seldom taken, next to never, and favoured.
SELDOM, NEVER, FAVOURED = 0.4, 0.08, 1.15
FEWEST_TO_SUSPECT, FEWEST_TO_TELL, MOST_GAMES = 4, 25, 2_000
# Before anything is called out of reach: games in all, games of bots that try, and games for each
# copy that the easiest card of the same list was reached in.
REACH_GAMES, REACH_TRYING, REACH_OF_OTHERS = 200, 10, 15
# A suspicion counts as so many games of its experiment.
PRIOR_GAMES = 10


class Lead(NamedTuple):
    """An experiment worth more games. Promise is its likely effect in standard deviations."""

    promise: float
    trial: Trial


class Experiments:
    def __init__(self, outline: Outline, evidence: Evidence) -> None:
        self.outline, self.evidence = outline, evidence
        self.even = evidence[outline.even()]
        self.cards = [key for key in outline.subjects if key.startswith(CARD)]
        # Those who play together are compared with their own games, at the same effort.
        self.control = outline.denial("")
        plain = {
            k: t for k, t in evidence.tallies.items() if Trial.of(k).setting in ("random", "even")
        }
        self._plain = list(plain.values())
        self.plain_games = sum(tally.games for tally in self._plain)
        self.trying_games = sum(t.games for key, t in plain.items() if Trial.of(key).effort)

    def level(self, key: str) -> float:
        """Split among all that could be tested, whichever are. Two rates get half each."""
        alike = (
            len(self.cards)
            if key.startswith(CARD)
            else len(self.outline.subjects) - len(self.cards)
        )
        return CARD_LEVEL / alike / (2 if self.outline.is_together else 1)

    def usual(self, level: float = ALPHA) -> Estimate:
        return usual_share(self.outline, self.evidence[self.control], level)

    def loss(self, trial: Trial, level: float) -> JudgedShare:
        """Found if the side that is set apart loses clearly."""
        tally, usual = self.evidence[trial], self.usual(level)
        share = won(tally, level)
        is_found = share.high < usual.low and share.value <= CLEAR_LOSS * usual.value
        is_ruled_out = won(tally).low > CLEAR_LOSS * usual.value and bool(usual.low)
        return JudgedShare(share, tally.games, verdict(is_found, is_ruled_out))

    def denied(self, key: str) -> JudgedShare:
        return self.loss(self.outline.denial(key), self.level(key))

    def insisted(self, key: str) -> JudgedShare:
        return self.loss(self.outline.insisting(key), ALPHA)

    def _is_no_loss(self, trial: Trial) -> bool:
        share, usual = won(self.evidence[trial]), self.usual().value
        return share.value >= NO_LOSS * usual and share.low > HEAVY_LOSS * usual

    def taken(self, key: str) -> JudgedShare:
        """Of the times that bots who try could take it or leave it."""
        games = self.even.count(topics.CONTESTED, key)
        return JudgedShare(
            anytime_interval(self.even.count(topics.TAKEN, key) / WHOLE, games), games
        )

    def appeal(self, key: str) -> float | None:
        """How many times as often as chance it is taken."""
        if self.even.count(topics.CONTESTED, key) < FEWEST_TO_SUSPECT:
            return None
        return self.even.count(topics.TAKEN, key) / self.even.count(topics.BY_CHANCE, key)

    def strength(self, key: str) -> Verdict:
        """Of a card that is too strong, or of an option that is always the one to take."""
        subject, denial = self.outline.subjects[key], self.outline.denial(key)
        denied, tally = self.denied(key).verdict, self.evidence[denial]
        if key.startswith(CARD):
            # Where all must use it in the end, a denial shows only that timing matters.
            anyway = anytime_interval(tally.count(topics.HAD_ANYWAY), tally.games)
            is_vain = anyway.value > 1 / 2 and (anyway.low > 1 / 4 or denied == "found")
            return "ruled out" if is_vain or subject.is_rank else denied
        never_scores = tally.games >= PRIOR_GAMES and not tally.count(topics.SCORED)
        is_only_way = subject.is_conditional and never_scores
        is_unloved = self.taken(key).games >= FEWEST_TO_TELL and (self.appeal(key) or 0) < 1
        if subject.is_needed or is_only_way or is_unloved or self.insisted(key).verdict == "found":
            return "ruled out"
        if denied == "found" and not self._is_no_loss(self.outline.insisting(key)):
            return "open"
        return denied

    def is_untold(self, key: str) -> bool:
        """Whether it is in play, and could still turn out too strong. A lone button cannot."""
        if not (key.startswith(CARD) or self.even.count(topics.CONTESTED, key)):
            return False
        return self.strength(key) == "open" and bool(self.even.count(topics.HOLDERS, key))

    def _total(self, topic: str, key: str) -> int:
        return sum(tally.count(topic, key) for tally in self._plain)

    def reach(self, key: str) -> int:
        """A card that is held but always too dear has not been reached."""
        offered = self._total(topics.OFFERED, key)
        return offered or (
            0 if self._total(topics.PRICED_OUT, key) else self._total(topics.MET, key)
        )

    @cached_property
    def _best_reach(self) -> dict[str, float]:
        best: dict[str, float] = defaultdict(float)
        for key in self.cards:
            subject = self.outline.subjects[key]
            best[subject.home] = max(best[subject.home], self.reach(key) / subject.copies)
        return best

    def out_of_reach(self, key: str) -> Verdict:
        ended = self.plain_games - sum(self._total(topics.ENDING, e) for e in topics.UNFINISHED)
        has_looked = ended >= REACH_GAMES and self.trying_games >= REACH_TRYING
        if key.startswith(CARD):
            has_looked &= self._best_reach[self.outline.subjects[key].home] >= REACH_OF_OTHERS
        return "ruled out" if self.reach(key) else verdict(has_looked, False)

    def is_shunned(self, key: str) -> bool:
        """Seldom chosen, and neither forced on players in the end nor kept because it is good."""
        appeal, even = self.appeal(key), self.even
        if appeal is None or appeal > SELDOM or self.outline.subjects[key].is_rank:
            return False
        is_forced = even.count(topics.USED, key) > even.count(topics.OFFERED, key) / 2
        is_kept = even.count(topics.HELD, key) and self._holders_edge(key) > 0
        is_way_out = is_forced and (appeal < NEVER or key.startswith(CARD))
        return not (is_way_out or is_kept)

    def worthless(self, key: str) -> Verdict:
        """Bots may only have overlooked it, so one is made to take it."""
        taken, insisted = self.taken(key), self.insisted(key)
        if not self.is_shunned(key):
            return verdict(False, taken.games >= FEWEST_TO_TELL)
        if min(taken.games, insisted.games) < FEWEST_TO_TELL:
            return "open"
        if (self.appeal(key) or 0) < NEVER and not self.even.count(topics.HELD, key):
            is_found = insisted.estimate.value <= self.usual().value or insisted.verdict == "found"
            return verdict(is_found, insisted.estimate.low > self.usual().high)
        is_found = insisted.verdict == "found" and self._is_no_loss(self.outline.denial(key))
        is_useful = insisted.verdict == "ruled out" or self.denied(key).verdict == "found"
        return verdict(is_found, is_useful)

    def _holders_edge(self, key: str) -> float:
        """In standard deviations, drawn towards 0 while games are few. It proves nothing."""
        edge, holders = 0.0, 0
        for tally in (self.even, self.evidence[self.outline.random()]):
            count = tally.count(topics.HOLDERS, key)
            usual = won(tally).value if self.outline.is_together else 1 / self.outline.players
            spread = sqrt(max(usual * (1 - usual), EXTREME))
            edge += (tally.count(topics.HOLDERS_WON, key) / WHOLE - count * usual) / spread
            holders += count
        return edge / (holders + 3 * PRIOR_GAMES)

    def leads(self) -> Iterator[Lead]:
        usual = self.usual()
        if self.outline.is_together and usual.high < 2 * EXTREME:
            return
        for key in self.outline.subjects:
            denial, insisting = self.outline.denial(key), self.outline.insisting(key)
            appeal, strength = self.appeal(key), self.strength(key)
            if strength == "found":
                yield self._lead(denial, 0, is_sharpening=True)
            elif strength == "open" and key.startswith(CARD):
                if self.even.count(topics.HOLDERS, key):
                    liking = min(max((appeal or 1) - 1, -1), 1)
                    yield self._lead(denial, self._holders_edge(key) + 0.1 * liking)
            elif strength == "open" and (appeal or 0) > FAVOURED:
                is_denied = self.denied(key).verdict == "found"
                rate = self.taken(key).estimate.value
                yield self._check(insisting) if is_denied else self._lead(denial, rate - 0.5)
            if self.is_shunned(key) and self.worthless(key) == "open":
                is_loss = self.insisted(key).verdict == "found"
                needs_denial = is_loss and self.evidence[insisting].games >= FEWEST_TO_TELL
                yield self._check(denial) if needs_denial else self._lead(insisting, 0.4)

    def _lead(self, trial: Trial, suspicion: float, is_sharpening: bool = False) -> Lead:
        """What it has shown so far, with the benefit of the doubt."""
        tally, usual = self.evidence[trial], self.usual().value
        spread, games = sqrt(max(usual * (1 - usual), EXTREME)), tally.games + PRIOR_GAMES
        lost = (tally.games * usual - tally.count(topics.WON) / WHOLE) / spread
        shown = 0 if is_sharpening else (lost + PRIOR_GAMES * suspicion) / games
        return Lead(shown + 1 / sqrt(games), trial)

    def _check(self, trial: Trial) -> Lead:
        """One that completes a finding by showing no loss."""
        tally: Tally = self.evidence[trial]
        return Lead(2.5 / sqrt(tally.games + PRIOR_GAMES), trial)
