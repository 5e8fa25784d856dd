"""Strategies for any tree that the language can write, with awkward names and texts."""

from dataclasses import replace
from decimal import Decimal

from hypothesis import strategies as st
from hypothesis.strategies import booleans, builds, just, none, one_of, sampled_from

from games.sheet.language import formulas as f
from games.sheet.language import tree as t
from games.sheet.language.grammar import keywords
from games.sheet.language.structure import NEEDS_BLOCK

ODD = ["d6", "2d6", "12", "2nd", "s", "Lock mark", "a]b", "x#;", "d'or", "किताब", "ไพ่", "手札", "♥"]


def some(strategy, least=0, most=2):
    return st.lists(strategy, min_size=least, max_size=most).map(tuple)


names = (sampled_from(sorted(keywords())) | sampled_from(ODD)).map(f.Name)
texts = st.text("a #;{}[]\"“”'’é(", max_size=5)
numbers = (st.integers(0, 20) | st.integers(1, 999).map(lambda n: Decimal(n) / 1000)).map(f.Number)
formulas = st.recursive(
    names | numbers | texts.map(f.Text),
    lambda inner: one_of(
        builds(f.Binary, sampled_from(f.Operator.__args__), inner, inner),
        builds(f.Unary, sampled_from(["not", "-", "is empty", "is not empty"]), inner),
        builds(f.Call, names, some(inner)),
        builds(f.Possession, none() | inner, names, some(inner)),
    ),
    max_leaves=4,
)
maybe, maybe_name = none() | formulas, none() | names
labels = st.tuples(texts, maybe, texts).map(
    lambda parts: f.Label(tuple(filter(None, parts if parts[1] else [parts[0]])))
)


def with_pair(make):
    """For `N to N`, whose second number needs a first."""
    return st.tuples(maybe, maybe).flatmap(
        lambda pair: make(just(pair[0]), just(pair[0] and pair[1]))
    )


sources = maybe | builds(t.Range, formulas, formulas, maybe)
questions = with_pair(
    lambda *amount: builds(t.Question, names, *amount, sources, maybe, booleans(), booleans())
)
rankings = builds(t.Ranking, sampled_from(["highest", "lowest"]), formulas)
value_shapes = sampled_from(["counter", "flag", "note"])
possessions = one_of(
    builds(
        t.Place, sampled_from(["pile", "hand", "row"]), maybe_name, maybe, booleans(), maybe_name
    ),
    with_pair(lambda *bounds: builds(t.Value, value_shapes, names, maybe, booleans(), *bounds)),
    builds(t.Pawn, names, names),
)
declarations = one_of(
    possessions,
    builds(t.Players, st.integers(1, 3), st.integers(3, 12)),
    builds(t.Track, names, names, booleans()),
    builds(t.Grid, names, formulas, formulas, maybe_name),
    builds(t.EachHas, sampled_from(["player", "team", "card", "space"])),
    builds(t.Die, names, some(builds(t.DieFace, texts, maybe), 1)),
    builds(t.Teams, some(names, 1), booleans()),
    builds(t.Define, names, some(names), formulas),
    builds(t.To, names, some(names)),
    builds(t.Whenever, formulas),
    builds(t.AnyTime, labels),
    builds(t.Record, sampled_from(["counter", "team", "option", "ending"]), texts, texts),
    sampled_from([t.Scorepad(), t.NeedsPeople()]),
)
actions = one_of(
    sampled_from([t.GoAgain(), t.ReverseOrder(), t.StopRepeating(), t.Secretly(), t.Choose()]),
    builds(t.End, sampled_from(["turn", "round"])),
    *(builds(kind, maybe) for kind in (t.OneTurnEach, t.ForEachPlayer, t.AllAtOnce)),
    *(builds(kind, maybe, maybe) for kind in (t.TakeTurns, t.PlayRounds, t.Repeat)),
    *(builds(kind, formulas) for kind in (t.GiveTurn, t.As, t.If, t.KnockOut, t.BringBack)),
    *(builds(kind, formulas) for kind in (t.Shuffle, t.Gather, t.WaitUntil)),
    *(builds(kind, formulas, formulas) for kind in (t.Set, t.Add, t.Take, t.Pass, t.Advance)),
    *(builds(kind, names, formulas) for kind in (t.ForEach, t.Let)),
    *(builds(kind, questions) for kind in (t.Ask, t.Pick)),
    builds(t.Do, names, some(formulas)),
    builds(t.DoCell, builds(f.Possession, maybe, names), maybe),
    builds(t.Finish, texts, formulas),
    builds(t.Finish, texts, none(), some(rankings, 1)),
    builds(t.Move, formulas, formulas, booleans()),
    builds(t.Draw, formulas, formulas, formulas, maybe_name),
    builds(t.Deal, formulas, formulas, formulas),
    builds(t.Roll, formulas, names, names),
    builds(t.Show, formulas, maybe),
    builds(t.Say, labels, maybe),
    builds(t.Measure, texts, formulas, maybe),
)
lone_lines = builds(t.Line, declarations | actions | builds(t.Option, labels), maybe)
comment_lines = texts.map(lambda text: f"#{text}".rstrip())


@st.composite
def lines(draw, sentences, depth=0):
    sentence, block, guard = draw(sentences), (), None
    if isinstance(sentence, t.EachHas):
        block = draw(some(lines(possessions), 1))
    elif isinstance(sentence, t.Choose):
        block = draw(some(lines(builds(t.Option, labels), depth + 1), 1))
    elif isinstance(sentence, (*NEEDS_BLOCK, t.Option)):
        block = draw(some(lines(actions if depth < 2 else just(t.GoAgain()), depth + 1), 1))
    elif not isinstance(sentence, t.Declaration | t.Ask):
        guard = draw(maybe)
    above = draw(some(just("") | comment_lines))
    return t.Line(sentence, guard, block, draw(texts).strip(), above)


@st.composite
def sheets(draw):
    top = []
    for line in draw(some(lines(declarations | actions), most=3)):
        top.append(line)
        if isinstance(line.sentence, t.If):
            top.append(replace(line, sentence=t.Otherwise(draw(maybe))))
    return t.Sheet(tuple(top), draw(some(comment_lines)))
