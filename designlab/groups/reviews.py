"""Beginning, keeping, sending and commenting on a review."""

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from designlab import limits
from designlab.designs.versions.history import latest_version
from designlab.errors import Refusal
from designlab.groups.assignments import keep_dealt
from designlab.groups.members import lock_group, lock_open_group
from designlab.groups.models import Assignment, GroupMember, PeerReview, ShelfEntry
from designlab.groups.review_copies import correct_copy, deliver
from designlab.groups.shelf import shelved_for
from designlab.groups.written_reviews import WrittenReview
from designlab.playtests.feedback.questionnaires import form_named, with_change_questions
from designlab.playtests.models import ErasedResponse
from designlab.playtests.models.feedback import DEFAULT_FORM
from designlab.playtests.own_questions import encode_questions
from designlab.playtests.testers.register import forget_unused

TAKEN_BACK = "That review is no longer yours to do: the games have been dealt again."


def is_own_game(member: GroupMember, entry: ShelfEntry) -> bool:
    return not entry.is_reference and entry.game.memberships.filter(user=member.user_id).exists()


def unsent_reviews(member: GroupMember, entry: ShelfEntry) -> QuerySet[PeerReview]:
    """First the one to carry on with: one that is owed, the soonest due."""
    keep_dealt([member.group_id])
    soonest = F("assignment__due_at").asc(nulls_last=True)
    unsent = member.reviews.filter(entry=entry, sent_at=None).select_related("assignment")
    return unsent.order_by(soonest, "pk")


def shelved_entry(review: PeerReview) -> ShelfEntry | None:
    """Its game, while its writer may still read that."""
    entries = shelved_for(review.member.user_id).filter(pk=review.entry_id or 0)
    return entries.select_related("game").first()


def why_unsendable(review: PeerReview) -> str:
    member = review.member
    if member.left_at:
        return f"You are no longer in {member.group}, so nothing more can be sent to it."
    if member.group.archived_at:
        return f"{member.group} is archived, so nothing more can be sent to it."
    if not review.sent_at and review.entry and is_own_game(member, review.entry):
        return f"You have joined the team of {review.title}, so you cannot review it."
    return ""


@transaction.atomic
def review_game(member: GroupMember, entry: ShelfEntry) -> PeerReview:
    """The review of it that they owe or have begun, or else a new one that nobody asked for."""
    lock_open_group(member.group)
    if not (review := unsent_reviews(member, entry).first()):
        if is_own_game(member, entry):
            raise Refusal(f"You are on the team of {entry}, so you cannot review it.")
        if member.reviews.filter(entry=entry, assignment=None).count() >= limits.REVIEWS_EACH:
            raise Refusal(f"You have reviewed {entry} {limits.REVIEWS_EACH} times, the most.")
        review = member.reviews.create(entry=entry)
    return begin_review(review)


@transaction.atomic
def begin_review(review: PeerReview) -> PeerReview:
    """From now on it is theirs, with the questions and the hiding that it has now."""
    lock_open_group(review.member.group)
    keep_dealt([review.member.group_id])
    if not (current := PeerReview.objects.filter(pk=review.pk).first()):
        raise Refusal(TAKEN_BACK)
    if current.begun_at:
        return current
    if not (entry := shelved_entry(current)):
        raise Refusal(TAKEN_BACK)
    version = latest_version(entry.game)
    asked = form_named(current.assignment.form if current.assignment else DEFAULT_FORM)
    current.is_hidden = current.will_be_hidden
    current.begun_at, current.game_title, current.form = timezone.now(), entry.game.title, asked.key
    current.questions = encode_questions(with_change_questions(asked, version).questions)
    current.draft = (
        WrittenReview(version.pk, version.label) if version else WrittenReview()
    ).encode()
    current.save()
    return current


@transaction.atomic
def keep_draft(review: PeerReview, written: WrittenReview) -> None:
    """Even after they have left: it is their work, and nobody else sees it."""
    _read_again(review)
    review.draft = "" if review.sent and written == review.as_sent else written.encode()
    review.save(update_fields=["draft"])


@transaction.atomic
def send_review(review: PeerReview, written: WrittenReview) -> None:
    """Or correct it. The designer gets it only once the game is on the shelf."""
    lock_group(review.member.group)
    _read_again(review)
    if reason := why_unsendable(review):
        raise Refusal(reason)
    if not written.answers:
        raise Refusal("Answer at least one question.")
    if entry := shelved_entry(review):
        review.game_title = entry.game.title
    if review.response:
        correct_copy(review, review.response, written)
    elif entry and not review.is_delivered:
        deliver(review, entry, written)
    elif written.version_id != review.version_id:
        review.version = None
    if review.sent_at and written != review.as_sent:
        review.corrected_at = timezone.now()
    review.sent_at = review.sent_at or timezone.now()
    review.sent, review.draft = written.encode(), ""
    review.save()


def drop_corrections(review: PeerReview) -> None:
    PeerReview.objects.filter(pk=review.pk, sent_at__isnull=False).update(draft="")


@transaction.atomic
def erase_review(review: PeerReview, *, even_if_sent: bool) -> None:
    """For its writer. The designer's copy goes too, and an assigned one is owed again."""
    lock_group(review.member.group)
    if not (current := PeerReview.objects.filter(pk=review.pk).first()):
        return
    if current.sent_at and not even_if_sent:
        raise Refusal("That review has been sent meanwhile, so it was not discarded.")
    if response := current.response:
        ErasedResponse.objects.get_or_create(uuid=response.uuid, defaults={"game": response.game})
        response.delete()
        forget_unused([response.tester_id])
    current.delete()
    if current.assignment_id:
        # The same game again, or anyone could discard their way to a friend's.
        current.member.reviews.create(
            assignment_id=current.assignment_id,
            entry_id=current.entry_id,
            game_title=current.game_title,
        )
        Assignment.objects.filter(pk=current.assignment_id).update(dealt_for="")


def comment_on(review: PeerReview, organiser: GroupMember, comment: str) -> None:
    if comment != review.comment:
        review.comment, review.commenter, review.is_comment_new = comment, organiser, bool(comment)
        PeerReview.objects.filter(pk=review.pk).update(
            comment=comment, commenter=organiser, is_comment_new=review.is_comment_new
        )


def note_comment_read(review: PeerReview) -> None:
    if review.is_comment_new:
        PeerReview.objects.filter(pk=review.pk, comment=review.comment).update(is_comment_new=False)


def _read_again(review: PeerReview) -> None:
    try:
        review.refresh_from_db(from_queryset=PeerReview.objects.select_for_update(no_key=True))
    except PeerReview.DoesNotExist as error:
        raise Refusal("That review has been discarded on another device.") from error
