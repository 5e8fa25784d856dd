"""What a column of a play log can be said to hold."""

from designlab.formats.mapping import LEAVE_OUT, ColumnRole


def _group(heading: str, *, single: str, **labels: str) -> list[ColumnRole]:
    return [
        ColumnRole(key.replace("_", "-"), label, key in single.split(), heading)
        for key, label in labels.items()
    ]


ROLES = (
    *_group(
        "The play",
        single="date year month version game minutes hours outcome co_op abandoned kind",
        date="Date",
        year="Year of the date",
        month="Month of the date",
        version="Version",
        game="Title of the game",
        play="Play number",
        table="Table, group or time of day",
        minutes="Length",
        hours="Length, in hours",
        outcome="Outcome",
        co_op="Co-operative or not",
        abandoned="Abandoned or not",
        kind="Kind of test",
        measure="A number about the play",
        notes="Notes",
        remark="Notes, under this heading",
    ),
    *_group(
        "The players",
        single="players count winner order first order_known",
        players="A list of players",
        count="Number of players",
        player="One player’s name",
        finisher="A name, in finishing order",
        winner="Winner",
        order="Seat or turn order",
        first="First player",
        order_known="Seat order known or not",
    ),
    *_group(
        "Each player’s",
        single="",
        score="Score",
        present="Played or not",
        won="Won or not",
        place="Place, with 1 the winner",
        role="Role or faction",
        team="Team",
        number="A number for each player",
    ),
    *_group("Other", single="uuid fingerprint", uuid="UUID", fingerprint="Row fingerprint"),
    ColumnRole(LEAVE_OUT, "Leave out", group="Other"),
)
SINGLE = frozenset(role.key for role in ROLES if role.is_single)
NAMING = ("player", "finisher")
# A column with one of these may be about one seat or one person.
OF_A_PLAYER = ("score", "won", "place", "role", "team", "number", "present")
