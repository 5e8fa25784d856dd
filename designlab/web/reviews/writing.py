"""A member's own reviews: what they owe, writing one, and reading it back."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from designlab.designs.binning import outside_bin
from designlab.errors import Refusal
from designlab.groups import reviews
from designlab.groups.models import PeerReview, ShelfEntry
from designlab.groups.review_lists import reviews_awaiting, reviews_by
from designlab.groups.shelf import designers_in
from designlab.playtests.models import Response
from designlab.web import access
from designlab.web.forms import posted, refusals_on
from designlab.web.reviews.downloads import reviews_as_csv
from designlab.web.reviews.forms import ReviewForm

REVIEWS_PER_PAGE = 50
CLASHED = "This review was also changed on another device. Press “Finish later” to see both."


@login_required
@require_safe
def my_reviews(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    to_do = [review for review in reviews_awaiting(user) if not review.sent_at]
    rest = reviews_by(user).exclude(pk__in=[review.pk for review in to_do if review.begun_at])
    page = Paginator(rest, REVIEWS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "reviews/mine.html", {"to_do": to_do, "page": page})


@login_required
@require_safe
def export_mine(request: HttpRequest) -> HttpResponse:
    return reviews_as_csv(reviews_by(access.signed_in(request)), "My reviews", own=True)


@require_http_methods(["GET", "POST"])
def review_game(request: HttpRequest, group_id: int, entry_id: int) -> HttpResponse:
    me = access.member_for(request, group_id)
    entry = access.entry_for(me.group, entry_id)
    if request.method == "POST":
        return redirect("write_review", reviews.review_game(me, entry).pk)
    owed = reviews.unsent_reviews(me, entry).first()
    if owed and owed.begun_at:
        return redirect("write_review", owed.pk)
    context = {
        "group": me.group,
        "entry": entry,
        "review": owed or PeerReview(member=me, entry=entry),
        "is_own": not owed and reviews.is_own_game(me, entry),
        "earlier": reviews_by(me.user).filter(entry=entry, sent_at__isnull=False),
    }
    return render(request, "reviews/start.html", context | _readers(PeerReview(member=me), entry))


@login_required
@require_POST
def start(request: HttpRequest, review_id: int) -> HttpResponse:
    try:
        if not (review := access.own_review_or_none(request, review_id)):
            raise Refusal(reviews.TAKEN_BACK)
        return redirect("write_review", reviews.begin_review(review).pk)
    except Refusal as refusal:
        messages.warning(request, str(refusal))
        return redirect("my_reviews")


@login_required
@never_cache
@require_http_methods(["GET", "POST"])
def write(request: HttpRequest, review_id: int) -> HttpResponse:
    if request.method == "POST" and not access.own_review_or_none(request, review_id):
        raise Refusal("This review has been discarded, perhaps on another device.")
    review = access.own_review_for(request, review_id)
    if not review.begun_at or (request.method == "GET" and reviews.why_unsendable(review)):
        return redirect(review)
    entry = reviews.shelved_entry(review)
    form = ReviewForm(posted(request), review, entry)
    if "autosave" in request.POST:
        return _autosave(form, review, entry)
    if form.is_valid():
        was_sent = bool(review.sent_at)
        # First, so that a sending which is refused loses nothing.
        reviews.keep_draft(review, form.written())
        if "later" in request.POST:
            messages.success(request, "Kept. Carry on here or on any other device.")
            return redirect("my_reviews")
        with refusals_on(form):
            reviews.send_review(review, form.written())
            done = "corrected" if was_sent else "sent"
            messages.success(request, f"Your review of {review.title} is {done}.")
            return redirect("my_reviews")
    context = {"review": review, "entry": entry, "form": form, "shows_names": True}
    return render(request, "reviews/write.html", context | _readers(review, entry))


def _autosave(form: ReviewForm, review: PeerReview, entry: ShelfEntry | None) -> JsonResponse:
    """Gives what is stored now, with whatever another device has added."""
    if not form.is_valid():
        raise Refusal(CLASHED if form.clashes else str(next(iter(form.errors.values()))[0]))
    reviews.keep_draft(review, form.written())
    return JsonResponse(ReviewForm(None, review, entry).stored())


@login_required
@require_safe
def own_review(request: HttpRequest, review_id: int) -> HttpResponse:
    review = access.own_review_for(request, review_id)
    if not review.begun_at:
        return redirect("my_reviews")
    reviews.note_comment_read(review)
    copies = Response.objects.filter(outside_bin(Response, across_games=True))
    context = {
        "review": review,
        "lines": review.lines(review.as_sent if review.sent_at else review.as_written),
        "why_unsendable": reviews.why_unsendable(review),
        "designer_has_it": copies.filter(pk=review.response_id or 0).exists(),
    }
    return render(request, "reviews/own.html", context)


@login_required
@require_POST
def discard(request: HttpRequest, review_id: int) -> HttpResponse:
    review = access.own_review_or_none(request, review_id)
    if review and "corrections" in request.POST:
        reviews.drop_corrections(review)
        return redirect(review)
    if review:
        reviews.erase_review(review, even_if_sent="sent" in request.POST)
    messages.success(request, "That review is deleted.")
    return redirect("my_reviews")


def _readers(review: PeerReview, entry: ShelfEntry | None) -> dict[str, object]:
    """An organiser who is on the game's team sees through any hiding, so the reviewer is told."""
    team = designers_in(review.member.group).get(entry.game_id, []) if entry else []
    return {"organising_designers": [member for member in team if member.is_organiser]}
