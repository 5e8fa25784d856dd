"""How the sheet's page and its editor introduce each part and step."""

from typing import NamedTuple


class Topic(NamedTuple):
    title: str
    about: str
    # Whether its items can be put in order.
    is_ordered: bool = False


TOPICS = {
    "counters": Topic(
        "Counters", "Any number that you would track on paper: points, gold, health."
    ),
    "buttons": Topic("Buttons", "A few steps, done in one tap or by themselves.", True),
    "endings": Topic(
        "Endings",
        "When the game is over, and who wins. The first that applies counts.",
        True,
    ),
    "exits": Topic("Knock-outs", "What puts a player out of the game."),
    "decks": Topic("Decks", "Your card lists as piles, hands and face-up rows."),
    "dice": Topic("Dice", "Dice with your own faces. Ordinary dice are always there."),
    "tables": Topic("Roll tables", "A list to pick one row from, at random."),
    "teams": Topic("Teams", "Sides, in the open or as hidden roles.", True),
    "phases": Topic("Phases", "The parts of a turn or a round, in order.", True),
}

STEP_MENU = {
    "Ask for": {
        "ask_number": "A number",
        "ask_player": "A player",
        "ask_option": "An option",
        "ask_card": "A card",
    },
    "Numbers": {
        "add": "Add",
        "subtract": "Take away",
        "set": "Set",
        "roll": "Roll",
        "remember": "Remember",
    },
    "Cards": {"draw": "Draw", "move": "Move a card", "move_all": "Move all", "shuffle": "Shuffle"},
    "Move on": {
        "next_turn": "Next turn",
        "next_phase": "Next phase",
        "next_round": "End the round",
        "give_turn": "Give the turn",
        "knock_out": "Knock out",
        "finish": "Finish",
        "stop": "Skip the rest",
    },
    "Report": {"say": "Say", "measure": "Record a measure"},
}

HINTS = {
    "faces": "Put commas between them. Repeat a face to make it likelier. "
    "“Sword = 2” shows Sword and counts as 2.",
    "rows": "One on each line. Repeat a row to make it likelier.",
    "options": "Put commas between them. “Hard = 16” shows Hard and counts as 16.",
}
