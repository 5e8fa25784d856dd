from designlab.groups.models.groups import Group, GroupMember
from designlab.groups.models.nights import Attendee, Chair, Night, NightTable, WantedTest
from designlab.groups.models.reviews import Assignment, PeerReview, ReviewStanding
from designlab.groups.models.shelf import ShelfEntry, ShelfPlay, ShelfSeat

__all__ = [
    "Assignment",
    "Attendee",
    "Chair",
    "Group",
    "GroupMember",
    "Night",
    "NightTable",
    "PeerReview",
    "ReviewStanding",
    "ShelfEntry",
    "ShelfPlay",
    "ShelfSeat",
    "WantedTest",
]
