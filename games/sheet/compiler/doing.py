"""The sentences that run straight through, with no block and no pause."""

from collections.abc import Callable

from games.sheet.checker.kinds import ITEMS, whats
from games.sheet.checker.sentences import is_one
from games.sheet.checker.terms import Term, holdings_of
from games.sheet.compiler import doubts
from games.sheet.compiler.blocks import Blocks
from games.sheet.compiler.lookups import is_only
from games.sheet.compiler.questions import question_of
from games.sheet.language import tree
from games.sheet.language.formulas import Formula, Name
from games.sheet.machine.faults import LARGEST
from games.sheet.machine.machine import FINISHED
from games.sheet.machine.program import DIRECTION, PLAYERS, Holding


def write_doing(out: Blocks, sentence: tree.Sentence) -> None:
    code, term, constant = out.code, out.term, out.source.constant

    def place(formula: Formula) -> str:
        return code.address(term(formula))

    def players(formula: Formula | None) -> str:
        return f"m.players_in({code.value(term(formula))})" if formula else "None"

    match sentence:
        case tree.Set(target, value):
            _set(out, term(target), term(value))
        case tree.Add(amount, target):
            _add(out, term(target), code.number(term(amount)))
        case tree.Take(amount, target):
            _add(out, term(target), f"-{code.number(term(amount))}")
        case tree.Let(name, value):
            out.write(f"f[{out.slot(name.key)}] = {code.value(term(value))}")
        case tree.Move(cards, to, is_under):
            is_picked = moves_a_picked_card(out, sentence)
            out.write(f"m.move({code.value(term(cards))}, {place(to)}, {is_under}, {is_picked})")
        case tree.Draw(amount, source, to, name):
            drawn = f"m.draw({code.whole(term(amount))}, {place(source)}, {place(to)})"
            out.write(_named(out, name, amount, drawn) if name else drawn)
        case tree.Deal(amount, source, to):
            draw = f"({code.whole(term(amount))}, {place(source)}, {place(to)})"
            out.write(f"m.deal([{draw} for p in s[{PLAYERS}]])")
        case tree.Pass(source, to):
            out.write(f"m.pass_on([(s[{place(source)}], {place(to)}) for p in s[{PLAYERS}]])")
        case tree.Shuffle(pile):
            out.write(f"m.shuffle({place(pile)})")
        case tree.Gather(pile):
            out.write(f"m.gather({place(pile)})")
        case tree.Roll(amount, die, name) if is_one(amount) and _is_own_roll(out, term(die)):
            out.write(f"f[{out.slot(name.key)}] = int(m.random() * {len(term(die).value)}) + 1")
        case tree.Roll(amount, die, name):
            rolled = (
                f"m.roll({code.whole(term(amount))}, {constant(die.text)}, {code.items(term(die))})"
            )
            out.write(_named(out, name, amount, rolled))
        case tree.Pick(question):
            compiled, _ = question_of(out, question, ())
            out.write(f"f[{out.slot(question.name.key)}] = m.pick({compiled}, f, p)")
        case tree.Advance(pawn, amount):
            out.write(f"m.advance({place(pawn)}, {code.value(term(amount))})")
        case tree.Show(cards, audience):
            out.write(f"m.show(m.scan({code.items(term(cards))}), {players(audience)})")
        case tree.Say(label, audience):
            out.write(f"m.say({out.parts(label)}, {players(audience)})")
        case tree.Measure():
            _measure(out, sentence)
        case tree.KnockOut(named):
            out.write(f"m.knock_out({players(named)})")
        case tree.BringBack(named):
            out.write(f"m.knock_out({players(named)}, False)")
        case tree.Finish():
            _finish(out, sentence)
        case tree.GiveTurn(player):
            _give_turn(out, code.player(term(player)))
        case tree.GoAgain():
            _give_turn(out, "p")
        case tree.ReverseOrder():
            out.write(f"s[{DIRECTION}] = -s[{DIRECTION}]")
        case tree.End(what):
            end = out.around.turn_end if what == "turn" else out.around.round_end
            out.write(f"return {end}" if end else f"if m.leave({constant(what)}, 1): return None")
        case tree.StopRepeating():
            out.write(f"return {out.around.repeat_end}")
        case _:
            raise NotImplementedError(type(sentence).__name__)
    _write_doubts(out, sentence, players)


def _write_doubts(
    out: Blocks, sentence: tree.Sentence, audience: Callable[[Formula | None], str]
) -> None:
    match sentence:
        case tree.Set(target=target) | tree.Add(target=target) | tree.Take(target=target):
            doubts.write_changed(out, out.term(target))
        case tree.Let(name) | tree.Draw(name=Name() as name):
            doubts.write_given(out, [name.key])
        case tree.Roll(name=name):
            doubts.write_given(out, [name.key], "m.secrecy()")
        case tree.Pick(question):
            doubts.write_given(out, [question.name.key], "m.secrecy(True)")
        case tree.Show(shown, to):
            doubts.write_told(out, [out.term(shown)], audience(to))
        case tree.Say(label, to):
            gaps = [out.term(part) for part in label.parts if not isinstance(part, str)]
            doubts.write_told(out, gaps, audience(to))


def moves_a_picked_card(out: Blocks, sentence: tree.Move) -> bool:
    is_picked = isinstance(sentence.cards, Name) and sentence.cards.key in out.routine.picked
    out.shared.counts_card_use |= is_picked
    return is_picked


def _is_own_roll(out: Blocks, die: Term) -> bool:
    """An ordinary die, where no table needs to hear of the roll."""
    return die.op == "constant" and type(die.value) is tuple and not out.shared.is_live


def _named(out: Blocks, name: Name, amount: Formula, items: str) -> str:
    return f"f[{out.slot(name.key)}] = {f'first_of({items})' if is_one(amount) else items}"


def _plain_holding(out: Blocks, target: Term) -> Holding | None:
    """One that generated code can write to by itself: no log, no bounds, and surely there."""
    holding = target.value if target.op == "table" else None
    if target.op == "part" and whats(target.arguments[0].kind) == {"player"}:
        holding = target.value["player"] if target.value["player"].owner == "player" else None
    is_plain = holding and holding.key != "team" and not _has_bounds(out, holding)
    return holding if is_plain and not out.shared.is_live else None


def _is_plain_note(out: Blocks, target: Term) -> bool:
    return not out.shared.is_live and all(
        each.shape in ("note", "pawn") and each.key != "team" and not _has_bounds(out, each)
        for each in holdings_of(target)
    )


def _has_bounds(out: Blocks, holding: Holding) -> bool:
    sentence = out.shared.checked.declarations.holdings[holding]
    return isinstance(sentence, tree.Value) and bool(sentence.least or sentence.most)


def _set(out: Blocks, target: Term, value: Term) -> None:
    holding, index = _plain_holding(out, target), out.code.address(target)
    if holding and holding.shape == "counter":
        _store_number(out, index, out.code.number(value))
    elif holding and holding.shape == "flag":
        out.write(f"s[{index}] = bool({out.code.test(value)})")
    elif holding and is_only(value, "number", "text", "none", *ITEMS):
        out.write(f"s[{index}] = {out.code.value(value)}")
    elif _is_plain_note(out, target) and is_only(value, "number", "text", "none", *ITEMS):
        out.write(f"x, v = {index}, {out.code.value(value)}")
        out.write(f"if x >= {out.shared.table_base}: s[x] = v")
    else:
        out.write(f"m.assign({index}, {out.code.value(value)})")


def _add(out: Blocks, target: Term, amount: str) -> None:
    holding, index = _plain_holding(out, target), out.code.address(target)
    if holding and holding.shape == "counter":
        out.write(f"x = {index}")
        _store_number(out, "x", f"s[x] + {amount}")
    else:
        out.write(f"m.add({index}, {amount})")


def _store_number(out: Blocks, index: str, number: str) -> None:
    out.write(f"v = {number}", f"s[{index}] = v if {-LARGEST} <= v <= {LARGEST} else limited(v)")


def _measure(out: Blocks, sentence: tree.Measure) -> None:
    key = out.source.constant(out.shared.checked.declarations.key_of("measure", sentence.name))
    observe = f"m.observe({key}, limited({out.code.number(out.term(sentence.value))})"
    if sentence.player:
        out.write(f"v = {out.code.player(out.term(sentence.player))}", f"if v: {observe}, v.index)")
    else:
        out.write(f"{observe})")


def _finish(out: Blocks, sentence: tree.Finish) -> None:
    key_of, constant = out.shared.checked.declarations.key_of, out.source.constant
    ending = constant(key_of("ending", sentence.ending) if sentence.ending else FINISHED)
    if sentence.winners:
        winners = out.code.value(out.term(sentence.winners))
        out.write(f"return m.finish({ending}, m.players_in({winners}))")
        return
    signs = constant([1 if each.direction == "highest" else -1 for each in sentence.rankings])
    figures = ", ".join(
        f"limited({out.player_code.number(out.term(each.by))})" for each in sentence.rankings
    )
    out.write(f"return m.rank({ending}, {signs}, [[{figures}] for i0 in s[{PLAYERS}]])")


def _give_turn(out: Blocks, player: str) -> None:
    slot = out.around.next_turn_slot
    out.write(f"f[{slot}] = {player} or f[{slot}]" if slot else f"m.give_turn({player}, 1)")
