from designlab.groups.reviews import begin_review, comment_on
from tests.groups.factories import make_shelved
from tests.groups.review_steps import assign, send
from tests.web.access.classes import GROUP, ORGANISERS, OWNERS, SIGNED_IN, Route

# A review of the walk's game by "member", and one by "owner" of that member's game.
OWN = Route(OWNERS, uses={"review_id": "own_review_id"})

ROUTES = {
    "my_reviews": Route(SIGNED_IN),
    "export_my_reviews": Route(SIGNED_IN),
    "review": OWN,
    "start_review": OWN,
    "write_review": OWN,
    "discard_review": OWN,
    "review_game": Route(GROUP, uses={"entry_id": "reviewed_entry_id"}),
    "assignments": Route(GROUP),
    "new_assignment": Route(ORGANISERS),
    "assignment": Route(ORGANISERS),
    "edit_assignment": Route(ORGANISERS),
    "withdraw_assignment": Route(ORGANISERS),
    "export_assignment": Route(ORGANISERS),
    "group_reviews": Route(ORGANISERS),
    "export_group_reviews": Route(ORGANISERS),
    "read_review": Route(ORGANISERS),
    "new_review_form": Route(ORGANISERS),
    # Only its author.
    "edit_review_form": Route(OWNERS),
}


def furnish(world):
    member, owner = world.members["member"], world.members["owner"]
    entry = make_shelved(member, "Reviewed")
    assignment = assign(world.group, 2, includes_organisers=True, hides_reviewers=True)
    theirs, own = (send(assignment.reviews.get(member=one)) for one in (member, owner))
    comment_on(own, world.members["organiser"], "Say more.")
    begin_review(assignment.reviews.filter(begun_at=None).first())
    return {
        "assignment_id": assignment.pk,
        "review_id": theirs.pk,
        "own_review_id": own.pk,
        "reviewed_entry_id": entry.pk,
    }
