"""What a `Tally` counts. A share of a win or of a game is counted in parts of `WHOLE`."""

# Games by the ending's key.
ENDING = "ending"
# Games that ended, by their length.
ROUNDS, TURNS, MOVES = UNITS = "rounds", "turns", "moves"
# Games that some won and others lost, and the shares of those by seat and by team.
DECIDED, SEAT, TEAM = "decided", "seat", "team"
# Shares won by the side that was set apart, or by all if they play together.
WON = "won"
# Examples: any game at all, and one which that side lost.
ANY, LOST = "any", "lost"
# Games in which it had the subject although it was denied it, and in which it scored.
HAD_ANYWAY, SCORED = "had anyway", "scored"

# By yardstick: games with one early leader, and that leader's share of them.
LED, LEADER_WON = "led", "leader won"

# The rest of these are by subject. Games in which it was an answer at all; in which it came to a
# player; in which it lay among the answers but a comparison ruled it out; in which it was used.
OFFERED, MET, PRICED_OUT, USED = "offered", "met", "priced out", "used"
# Games in which it was one answer among others; those in which its chooser held it; and for each
# game, the share of those times that it was taken, and that chance would have taken it.
CONTESTED, HELD, TAKEN, BY_CHANCE = "contested", "held", "taken", "by chance"
# Seats that had it in a game, and their shares. This only says what is worth an experiment.
HOLDERS, HOLDERS_WON = "holders", "holders won"

# Games by `Sticking.key`.
STUCK = "stuck"

# Endings that no referee names.
FAULTED, ENDLESS, DAWDLED, BOTS_FAILED = (
    "balance.fault",
    "balance.endless",
    "balance.slow",
    "balance.bots",
)
UNFINISHED = {
    FAULTED: "Stopped by a fault",
    ENDLESS: "Never ended",
    DAWDLED: "Ended only once the bots tried",
    BOTS_FAILED: "The bots could not go on",
}
