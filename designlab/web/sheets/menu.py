"""The sentences that can be added by a tap. A `?` is a gap that is still to be filled."""

from typing import NamedTuple


class MenuEntry(NamedTuple):
    text: str
    about: str
    # It goes under `each … has` for this owner.
    owner: str = ""


MENU = {
    "Set up": [
        MenuEntry("players ?", "How many people play."),
        MenuEntry("counter ?", "A number on the table, such as a pot."),
        MenuEntry("counter ?", "A number for each player: score, coins, life.", "player"),
        MenuEntry("pile ? from ?", "A face-down deck, made from a card list."),
        MenuEntry("hand", "Cards that only their owner sees.", "player"),
        MenuEntry("pile ?", "An empty pile, such as the discards."),
        MenuEntry("pile ?", "A pile for each player.", "player"),
        MenuEntry("row ?", "Cards that everyone sees, such as a market."),
        MenuEntry("row ?", "Cards face up in front of each player.", "player"),
        MenuEntry("flag ?", "A yes or no on the table."),
        MenuEntry("flag ?", "A yes or no for each player, shown as a badge.", "player"),
        MenuEntry("note ?", "Remembers one thing: a player, a card, a word."),
        MenuEntry("note ?", "Remembers one thing for each player.", "player"),
        MenuEntry(
            "track ? from ?", "A board with its spaces in a line, one for each row of a list."
        ),
        MenuEntry("grid ? ? by ?", "A board of squares."),
        MenuEntry("pawn ? on ?", "One piece on a track or grid."),
        MenuEntry("pawn ? on ?", "A piece for each player.", "player"),
        MenuEntry('die ? with "", ""', "A die with your own faces. Ordinary dice need no set-up."),
        MenuEntry("teams ?, ?", "Sides, alternating by seat. They can be secret."),
        MenuEntry(
            "each player has", "Things of which each player, team, card or space has its own."
        ),
        MenuEntry("needs people", "Keeps bots from playing."),
    ],
    "Turns": [
        MenuEntry("take turns", "Players take turns at what is inside, round and round."),
        MenuEntry("one turn each", "Once round the table."),
        MenuEntry("play ? rounds", "Plays what is inside, and counts the rounds."),
        MenuEntry("end turn", "Skips the rest of this turn."),
        MenuEntry("end round", "Skips the rest of this round."),
        MenuEntry("go again", "The next turn is this player's too."),
        MenuEntry("give the turn to ?", "Says whose turn is next."),
        MenuEntry("reverse order", "Turns go the other way round."),
    ],
    "Moves": [
        MenuEntry('""', "An option: one button of the choice."),
        MenuEntry("choose", "The player picks one of several buttons."),
        MenuEntry("ask for a ? from ?", "The player picks a card, a space or another player."),
        MenuEntry("ask for a ? from ? to ?", "The player picks a number, such as a bid."),
        MenuEntry("ask for a ?, in words", "The player types a clue or a guess."),
        MenuEntry("all at once", "Everyone makes the move inside at the same time."),
        MenuEntry('any time ""', "A button that anyone may press, even out of turn."),
        MenuEntry("wait until ?", "Offers only the “any time” buttons, until something is true."),
    ],
    "Numbers and dice": [
        MenuEntry("add ? to ?", "Raises a counter: score points, gain coins."),
        MenuEntry("take ? from ?", "Lowers a counter: pay, lose, subtract."),
        MenuEntry("set ? to ?", "Changes a counter, flag or note."),
        MenuEntry("roll a ? as ?", "Rolls dice, and names the result."),
        MenuEntry("pick a ? from ?", "Chance picks one at random."),
        MenuEntry("pick a ? from ? to ?", "Chance picks a number at random."),
        MenuEntry("advance ? by ?", "Moves a pawn along its board."),
        MenuEntry("let ? be ?", "Works something out now, and names it for later lines."),
        MenuEntry("define ? as ?", "Names a formula, to use anywhere."),
    ],
    "Cards": [
        MenuEntry("shuffle ?", "Mixes a pile."),
        MenuEntry("deal ? from ? to ?", "Each player draws."),
        MenuEntry("draw ? from ? to ?", "Takes cards from the top."),
        MenuEntry("move ? to ?", "Plays, takes or discards cards."),
        MenuEntry("move ? under ?", "Puts cards at the bottom."),
        MenuEntry("pass ? to ?", "Everyone hands cards on at once, as in a draft."),
        MenuEntry("gather ?", "Brings back every card that started there."),
        MenuEntry("show ?", "Reveals cards to everyone, or to some."),
        MenuEntry("do ?'s ?", "Runs a card's effect, written in one of its columns."),
    ],
    "If and repeat": [
        MenuEntry("if ?", "Does what is inside only when something is true."),
        MenuEntry("otherwise", "What happens when the “if” above is not true: else."),
        MenuEntry("otherwise if ?", "Another case, after the “if” above."),
        MenuEntry("repeat", "Does what is inside again and again: a loop."),
        MenuEntry("stop repeating", "Leaves the “repeat” around it."),
        MenuEntry("for each player", "Does what is inside for every player who is still in."),
        MenuEntry("for each ? in ?", "Does what is inside for every card, space or player."),
        MenuEntry("as ?", "Does what is inside as another player."),
        MenuEntry("whenever ?", "A rule that applies as soon as something is true."),
        MenuEntry("to ?", "Names a few steps, to use in several places."),
        MenuEntry("do ?", "Runs steps that “to” has named."),
    ],
    "Ending": [
        MenuEntry("finish, ? wins", "Ends the game, and says who has won."),
        MenuEntry("finish, highest ? wins", "Ends the game, and ranks the players by score."),
        MenuEntry("finish, lowest ? wins", "Ends the game. The fewest points win."),
        MenuEntry("knock out ?", "Eliminates players: they take no more turns."),
        MenuEntry("bring back ?", "Lets players back in."),
        MenuEntry("scorepad", "What to ask and add up beside a game with real pieces."),
    ],
    "Telling": [
        MenuEntry('say ""', "Writes in the log. {score} shows a value."),
        MenuEntry("secretly", "Only the player sees what happens inside."),
        MenuEntry('measure "" as ?', "Keeps a number with the playtest, to compare versions."),
        MenuEntry("#", "A comment, for whoever reads the sheet."),
    ],
}
