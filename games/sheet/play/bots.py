"""Random play, for sheets that leave nothing to people."""

from collections.abc import Iterator, Sequence

from games.engine import Action, Bot, Offer, Referee, View
from games.sheet.data import steps
from games.sheet.data.parts import Sheet
from games.sheet.data.refs import BLANK
from games.sheet.data.wording import title_of
from games.sheet.play.buttons import ANSWER
from games.sheet.play.kit import Kit
from games.sheet.play.tools import Tools


class ButtonPresser(Bot):
    """On its turn it presses any button, with any answers. It does nothing by hand."""

    def choose(self, view: View, offers: Sequence[Offer]) -> Action | None:
        has_turns = view.rules.sheet.get("play", {}).get("turns") != "none"
        own = [o for o in offers if not o.optional and (has_turns or o.verb == ANSWER)]
        if not own:
            return None
        return Referee().random_action(view, self.rng.choice(own), self.rng)


def why_bots_cannot_play(sheet: Sheet) -> Iterator[str]:
    kit = Kit(sheet, shared=False)
    every_step = [step for button in sheet.buttons for step in button.steps]
    if not any(e.when for e in sheet.endings) and steps.Finish not in map(type, every_step):
        yield "No ending has a condition, so only a person can say when the game is over."
    if sheet.play.turns == "none":
        yield "Its players do not take turns, so only people can say who acts next."
    covered = Tools(kit).covered
    for item in (*sheet.counters, *sheet.dice, *sheet.tables, *sheet.decks):
        if item.key not in covered:
            yield f"No step uses {title_of(item)}, so it is left to people."
    for button in kit.pressed:
        asks = [step for step in button.steps if isinstance(step, steps.Ask)]
        if asks and button.answers == "judged":
            yield f"The answers to {title_of(button)} are for people to judge."
        for step in asks:
            if isinstance(step, steps.AskNumber) and BLANK in (step.least, step.most):
                yield f"In {title_of(button)}, “{step.name}” needs a lowest and a highest number."
