"""Sheets to begin from. Each is a small whole game, so that it can be tried at once."""

from collections.abc import Callable
from typing import Any, NamedTuple

from games.sheet.data import steps
from games.sheet.data.parts import (
    Button,
    Counter,
    Deck,
    Die,
    Ending,
    Exit,
    Play,
    RollTable,
    Sheet,
    Team,
)
from games.sheet.data.refs import ANSWER, EACH, Comparison, Ref

_EACH_PLAYER = Ref("player", whose=EACH)


class Starter(NamedTuple):
    title: str
    about: str
    # From the names of a card list and of any column of points in it, if the starter has a deck.
    make: Callable[..., Sheet]


def _fixed(value: int | str) -> Ref:
    return Ref("fixed", str(value))


def _counter(key: str, whose: str = "") -> Ref:
    return Ref("counter", key, whose)


def _answer(name: str) -> Ref:
    return Ref("answer", name)


def _if(left: Ref, test: Any, right: Ref | int | str) -> tuple[Comparison, ...]:
    return (Comparison(left, test, right if isinstance(right, Ref) else _fixed(right)),)


def _score_by_rounds(*_: str) -> Sheet:
    scoring = (
        steps.AskNumber(whom=_EACH_PLAYER, name="Points", optional=True),
        steps.Add(_answer("Points"), _counter("score", EACH)),
        steps.NextRound(),
    )
    return Sheet(
        play=Play(turns="none", starter_moves=True),
        counters=(Counter("score", "Score"),),
        buttons=(Button("score_the_round", "Score the round", "anyone", steps=scoring),),
        endings=(
            Ending(
                "target_reached",
                "Target reached",
                "round_end",
                _if(_counter("score"), "at_least", 100),
                ranked_by=_counter("score"),
            ),
        ),
    )


def _co_operative(*_: str) -> Sheet:
    push = (
        steps.Roll(Ref("die", "luck"), name="Luck"),
        steps.Add(_answer("Luck"), _counter("progress")),
        steps.Add(counter=_counter("danger"), when=_if(_answer("Luck"), "is", "Trouble")),
        steps.NextTurn(),
    )
    calm = (steps.Subtract(counter=_counter("danger")), steps.NextTurn())
    rise = (steps.Add(Ref("players"), _counter("danger")),)
    return Sheet(
        play=Play(1, 6),
        counters=(
            Counter("progress", "Progress", "shared"),
            Counter("danger", "Danger", "shared", least=_fixed(0)),
        ),
        dice=(Die("luck", "Luck die", ("Trouble", "Trouble", "1", "2", "2", "3")),),
        buttons=(
            Button("push_on", "Push on", steps=push),
            Button(
                "calm_things", "Calm things", when=_if(_counter("danger"), "above", 0), steps=calm
            ),
            Button("danger_rises", "Danger rises", "round_end", steps=rise),
        ),
        endings=(
            Ending(
                "saved", "Saved", when=_if(_counter("progress"), "at_least", 12), winners="everyone"
            ),
            Ending(
                "overrun", "Overrun", when=_if(_counter("danger"), "at_least", 12), winners="nobody"
            ),
        ),
    )


def _teams(*_: str) -> Sheet:
    scoring = (
        steps.AskNumber(_fixed(0), _fixed(10), name="Points"),
        steps.Add(_answer("Points"), _counter("score")),
        steps.NextTurn(),
    )
    return Sheet(
        play=Play(fewest_players=2),
        counters=(Counter("score", "Score", "team"),),
        teams=(Team("red", "Red"), Team("blue", "Blue")),
        buttons=(Button("score_the_turn", "Score the turn", steps=scoring),),
        endings=(
            Ending(
                "target_reached",
                "Target reached",
                "round_end",
                _if(_counter("score"), "at_least", 30),
                ranked_by=_counter("score"),
                ties_play_on=True,
            ),
        ),
    )


def _hidden_roles(*_: str) -> Sheet:
    votes = _counter("votes", EACH)
    vote = (
        steps.AskPlayer(another=True, whom=_EACH_PLAYER, name="Suspect"),
        steps.Set(votes, _fixed(0)),
        steps.Add(counter=_counter("votes", ANSWER + "Suspect")),
        steps.KnockOut(
            _EACH_PLAYER, when=_if(votes, "is", Ref("highest", "votes")) + _if(votes, "above", 1)
        ),
        steps.NextRound(),
    )
    spies, agents = Ref("still_in", "spies"), Ref("still_in", "agents")
    return Sheet(
        play=Play(fewest_players=4, turns="endless", starter_moves=True, teams="secret"),
        counters=(Counter("votes", "Votes"),),
        teams=(Team("spies", "Spies", _fixed(1), knows=True), Team("agents", "Agents")),
        buttons=(Button("call_the_vote", "Call the vote", answers="secret", steps=vote),),
        endings=(
            Ending(
                "spies_caught",
                "Spies caught",
                when=_if(spies, "is", 0),
                winners="team",
                team=Ref("team", "agents"),
            ),
            Ending(
                "spies_take_over",
                "Spies take over",
                when=_if(spies, "at_least", agents),
                winners="team",
                team=Ref("team", "spies"),
            ),
        ),
    )


def _deck_and_hands(cards: str, column: str = "") -> Sheet:
    pile, hand, discards = (Ref("place", f"deck.{zone}") for zone in ("pile", "hand", "discards"))
    play: tuple[steps.Step, ...] = (
        steps.AskCard(hand, name="Card"),
        steps.Move(_answer("Card"), discards),
        *([steps.Add(Ref("column", "Card", column=column), _counter("score"))] if column else []),
        steps.Draw(source=pile, to=hand),
        steps.NextTurn(),
    )
    return Sheet(
        play=Play(1, 6),
        counters=(Counter("score", "Score"),),
        decks=(
            Deck(
                "deck", "Deck", Ref("list", cards), hands="hidden", dealt=_fixed(3), refills=False
            ),
        ),
        buttons=(Button("play_a_card", "Play a card", steps=play),),
        endings=(
            Ending(
                "deck_empty",
                "Deck empty",
                "round_end",
                _if(pile, "is", 0),
                ranked_by=_counter("score"),
            ),
        ),
    )


def _role_playing(*_: str) -> Sheet:
    failed = _if(_answer("Roll"), "below", _answer("Difficulty"))
    check = (
        steps.AskOption(("Easy = 6", "Tricky = 11", "Hard = 16"), name="Difficulty"),
        steps.Roll(Ref("die", "d20"), name="Roll"),
        steps.Say("Success!", when=_if(_answer("Roll"), "at_least", _answer("Difficulty"))),
        steps.Roll(Ref("die", "setbacks"), when=failed),
        steps.Subtract(counter=_counter("health"), when=failed),
    )
    rest = (steps.Add(counter=_counter("health", EACH)), steps.NextRound())
    setbacks = ("Time is lost", "Something breaks", "Someone notices", "The way is blocked")
    return Sheet(
        play=Play(1, 8, turns="none"),
        counters=(Counter("health", "Health", start=_fixed(5), least=_fixed(0), most=_fixed(5)),),
        tables=(RollTable("setbacks", "Setbacks", setbacks),),
        buttons=(
            Button("check", "Check", "anyone", answers="judged", steps=check),
            Button("next_scene", "Next scene", "anyone", steps=rest),
        ),
        exits=(Exit("fallen", "Fallen", _if(_counter("health"), "is", 0)),),
        endings=(Ending("story_told", "Story told", winners="last_in"),),
    )


STARTERS = {
    "score": Starter(
        "Score by rounds",
        "Type in each round’s points. The first to 100 ends it.",
        _score_by_rounds,
    ),
    "co-operative": Starter(
        "Co-operative", "Two shared tracks and a die. All win or all lose.", _co_operative
    ),
    "teams": Starter("Teams", "Two teams take turns, with a score for each.", _teams),
    "hidden-roles": Starter(
        "Hidden roles", "Secret sides on everyone’s phones, and a secret vote.", _hidden_roles
    ),
    "deck": Starter(
        "Deck and hands", "Deals your cards into hidden hands: play one, draw one.", _deck_and_hands
    ),
    "role-playing": Starter(
        "Role-playing checks", "A d20 against a difficulty, setbacks and health.", _role_playing
    ),
    "blank": Starter("Blank", "Nothing but players and turns.", lambda *_: Sheet()),
}
