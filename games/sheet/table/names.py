"""The engine's values that a sheet's table keeps for itself. Stored tables have these names."""

from games.sheet.machine import program

# These three are public. TURN is the seat whose turn is under way, if any.
ROUND = "#round"
TURN = "#turn"
IN_ROUND = "#in round"
POSITION = "#position"
# The flat state's own numbers, by their index in it.
COUNTS = {
    program.ROUND: ROUND,
    program.TURN: "#turns",
    program.DIRECTION: "#direction",
    program.ROUNDS_BEGUN: "#rounds begun",
    program.ROUND_PLAYED: "#round played",
    program.TURNS_PASSED: "#turns passed",
}
# Together they order the cards that nobody can see, afresh at each tap.
SALT = "#salt"
TAPS = "#taps"
# How often an `any time` move or a tool has taken play somewhere else.
JUMPS = "#jumps"
# The card whose play the log will tell together with its target.
PLAYING = "#playing"
# Each of these begins many names.
TALLY = "#tally."
TYPED = "#typed."


def window(seat: int) -> str:
    """How many moves this seat has been asked for. A count of all would give secret ones away."""
    return f"#window.{seat}"
