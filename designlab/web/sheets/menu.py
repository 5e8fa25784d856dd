"""The sentences that can be added by a tap. A `?` is a gap that is still to be filled."""

from typing import NamedTuple


class Entry(NamedTuple):
    text: str
    about: str
    # It goes under `each … has` for this owner.
    owner: str = ""


MENU = {
    "Set up": [
        Entry("players ?", "How many people play."),
        Entry("counter ?", "A number on the table, such as a pot."),
        Entry("counter ?", "A number for each player: score, coins, life.", "player"),
        Entry("pile ? from ?", "A face-down deck, made from a card list."),
        Entry("hand", "Cards that only their owner sees.", "player"),
        Entry("pile ?", "An empty pile, such as the discards."),
        Entry("pile ?", "A pile for each player.", "player"),
        Entry("row ?", "Cards that everyone sees, such as a market."),
        Entry("row ?", "Cards face up in front of each player.", "player"),
        Entry("flag ?", "A yes or no on the table."),
        Entry("flag ?", "A yes or no for each player, shown as a badge.", "player"),
        Entry("note ?", "Remembers one thing: a player, a card, a word."),
        Entry("note ?", "Remembers one thing for each player.", "player"),
        Entry("track ? from ?", "A board with its spaces in a line, one for each row of a list."),
        Entry("grid ? ? by ?", "A board of squares."),
        Entry("pawn ? on ?", "One piece on a track or grid."),
        Entry("pawn ? on ?", "A piece for each player.", "player"),
        Entry('die ? with "", ""', "A die with your own faces. Ordinary dice need no set-up."),
        Entry("teams ?, ?", "Sides, alternating by seat. They can be secret."),
        Entry("each player has", "Things of which each player, team, card or space has its own."),
        Entry("needs people", "Keeps bots from playing."),
    ],
    "Turns": [
        Entry("take turns", "Players take turns at what is inside, round and round."),
        Entry("one turn each", "Once round the table."),
        Entry("play ? rounds", "Plays what is inside, and counts the rounds."),
        Entry("end turn", "Skips the rest of this turn."),
        Entry("end round", "Skips the rest of this round."),
        Entry("go again", "The next turn is this player's too."),
        Entry("give the turn to ?", "Says whose turn is next."),
        Entry("reverse order", "Turns go the other way round."),
    ],
    "Moves": [
        Entry('""', "An option: one button of the choice."),
        Entry("choose", "The player picks one of several buttons."),
        Entry("ask for a ? from ?", "The player picks a card, a space or another player."),
        Entry("ask for a ? from ? to ?", "The player picks a number, such as a bid."),
        Entry("ask for a ?, in words", "The player types a clue or a guess."),
        Entry("all at once", "Everyone makes the move inside at the same time."),
        Entry('any time ""', "A button that anyone may press, even out of turn."),
        Entry("wait until ?", "Offers only the “any time” buttons, until something is true."),
    ],
    "Numbers and dice": [
        Entry("add ? to ?", "Raises a counter: score points, gain coins."),
        Entry("take ? from ?", "Lowers a counter: pay, lose, subtract."),
        Entry("set ? to ?", "Changes a counter, flag or note."),
        Entry("roll a ? as ?", "Rolls dice, and names the result."),
        Entry("pick a ? from ?", "Chance picks one at random."),
        Entry("pick a ? from ? to ?", "Chance picks a number at random."),
        Entry("advance ? by ?", "Moves a pawn along its board."),
        Entry("let ? be ?", "Works something out now, and names it for later lines."),
        Entry("define ? as ?", "Names a formula, to use anywhere."),
    ],
    "Cards": [
        Entry("shuffle ?", "Mixes a pile."),
        Entry("deal ? from ? to ?", "Each player draws."),
        Entry("draw ? from ? to ?", "Takes cards from the top."),
        Entry("move ? to ?", "Plays, takes or discards cards."),
        Entry("move ? under ?", "Puts cards at the bottom."),
        Entry("pass ? to ?", "Everyone hands cards on at once, as in a draft."),
        Entry("gather ?", "Brings back every card that started there."),
        Entry("show ?", "Reveals cards to everyone, or to some."),
        Entry("do ?'s ?", "Runs a card's effect, written in one of its columns."),
    ],
    "If and repeat": [
        Entry("if ?", "Does what is inside only when something is true."),
        Entry("otherwise", "What happens when the “if” above is not true: else."),
        Entry("otherwise if ?", "Another case, after the “if” above."),
        Entry("repeat", "Does what is inside again and again: a loop."),
        Entry("stop repeating", "Leaves the “repeat” around it."),
        Entry("for each player", "Does what is inside for every player who is still in."),
        Entry("for each ? in ?", "Does what is inside for every card, space or player."),
        Entry("as ?", "Does what is inside as another player."),
        Entry("whenever ?", "A rule that applies as soon as something is true."),
        Entry("to ?", "Names a few steps, to use in several places."),
        Entry("do ?", "Runs steps that “to” has named."),
    ],
    "Ending": [
        Entry("finish, ? wins", "Ends the game, and says who has won."),
        Entry("finish, highest ? wins", "Ends the game, and ranks the players by score."),
        Entry("finish, lowest ? wins", "Ends the game. The fewest points win."),
        Entry("knock out ?", "Eliminates players: they take no more turns."),
        Entry("bring back ?", "Lets players back in."),
        Entry("scorepad", "What to ask and add up beside a game with real pieces."),
    ],
    "Telling": [
        Entry('say ""', "Writes in the log. {score} shows a value."),
        Entry("secretly", "Only the player sees what happens inside."),
        Entry('measure "" as ?', "Keeps a number with the playtest, to compare versions."),
        Entry("#", "A comment, for whoever reads the sheet."),
    ],
}
