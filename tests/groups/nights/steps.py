from designlab.groups.members import members_of
from designlab.groups.nights import arranging, attending
from designlab.groups.nights.standing import NightStanding


def make_night(group, *entries, fewest=2, most=4):
    """Everyone is here, these games want testing, and the first round is laid."""
    night = attending.start_night(group)
    attending.arrive(night, [member.pk for member in members_of(group)])
    for entry in entries:
        attending.want_test(night, entry, fewest, most)
    arranging.propose_tables(night, night.round)
    return night


def seating(night):
    night.refresh_from_db()
    return {
        str(laid.table.entry): [str(chair.attendee) for chair in laid.chairs]
        for laid in NightStanding(night).tables
    }
