"""A game as its log, and the state and screens that follow from it."""
