"""The referee engine. It owns all state; docs/engine.md explains both sides of it."""

from games.engine.bots.simulation import Simulation
from games.engine.bots.tally import Spread, Summary, Tally
from games.engine.contract.cards import Card, Face, Piece, Tone
from games.engine.contract.chance import ChanceNeeded
from games.engine.contract.errors import EngineError, RefereeFault, Refused, Repeated, Unplayable
from games.engine.contract.fields import Choice, Field, Number, Pick, Point, Text
from games.engine.contract.referee import MODES, Bot, Plugin, Referee
from games.engine.contract.result import ENDED_EARLY, Result
from games.engine.contract.rules import (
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
from games.engine.contract.shortcuts import Shortcut
from games.engine.contract.table import Table
from games.engine.contract.view import Spot, View
from games.engine.contract.words import decimal_text, listed, who, with_names
from games.engine.plugins import installed
from games.engine.state.edits import Amend, MoveCard, NewRule, SetCard, SetParam, SetValue
from games.engine.state.game import Game
from games.engine.state.header import design_problems
from games.engine.state.log import Line
from games.engine.state.replay import Replay
from games.engine.state.screen import (
    Breakdown,
    CardBox,
    Screen,
    SeatBox,
    SlotBox,
    Space,
    SpacesBox,
    Token,
)
from games.engine.state.table_state import Event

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
    "Breakdown",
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
    "Space",
    "SpacesBox",
    "Spot",
    "Spread",
    "Summary",
    "Table",
    "Tally",
    "Text",
    "Token",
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
