"""The referee engine. It owns all state; docs/engine.md explains both sides of it."""

from games.engine.cards import Card, Face, Piece, Tone
from games.engine.chance import ChanceNeeded
from games.engine.contract import MODES, Bot, Plugin, Referee
from games.engine.edits import Amend, MoveCard, NewRule, SetCard, SetParam, SetValue
from games.engine.errors import EngineError, RefereeFault, Refused, Repeated, Unplayable
from games.engine.fields import Choice, Field, Number, Pick, Point, Text
from games.engine.game import Game
from games.engine.header import design_problems
from games.engine.log import Line
from games.engine.plugins import installed
from games.engine.replay import Replay
from games.engine.result import ENDED_EARLY, Result
from games.engine.rules import (
    EVERYONE,
    OWNER,
    TABLE,
    WATCHER,
    Action,
    Board,
    Design,
    Mark,
    Offer,
    Param,
    Rules,
    Slot,
)
from games.engine.screen import CardBox, Screen, SeatBox, SlotBox
from games.engine.shortcuts import Shortcut
from games.engine.simulation import Simulation
from games.engine.state import Event
from games.engine.table import Table
from games.engine.tally import Spread, Summary, Tally
from games.engine.view import Spot, View
from games.engine.words import decimal_text, listed, who, with_names

__all__ = [
    "ENDED_EARLY",
    "EVERYONE",
    "MODES",
    "OWNER",
    "TABLE",
    "WATCHER",
    "Action",
    "Amend",
    "Board",
    "Bot",
    "Card",
    "CardBox",
    "ChanceNeeded",
    "Choice",
    "Design",
    "EngineError",
    "Event",
    "Face",
    "Field",
    "Game",
    "Line",
    "Mark",
    "MoveCard",
    "NewRule",
    "Number",
    "Offer",
    "Param",
    "Pick",
    "Piece",
    "Plugin",
    "Point",
    "Referee",
    "RefereeFault",
    "Refused",
    "Repeated",
    "Replay",
    "Result",
    "Rules",
    "Screen",
    "SeatBox",
    "SetCard",
    "SetParam",
    "SetValue",
    "Shortcut",
    "Simulation",
    "Slot",
    "SlotBox",
    "Spot",
    "Spread",
    "Summary",
    "Table",
    "Tally",
    "Text",
    "Tone",
    "Unplayable",
    "View",
    "decimal_text",
    "design_problems",
    "installed",
    "listed",
    "who",
    "with_names",
]
