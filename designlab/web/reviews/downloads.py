from django.db.models import QuerySet
from django.http import HttpResponse

from designlab.formats.spreadsheets.writing import write_csv
from designlab.groups.models import PeerReview
from designlab.groups.review_lists import review_rows
from designlab.web.downloads import offer_as_file


def reviews_as_csv(reviews: QuerySet[PeerReview], name: str, *, own: bool = False) -> HttpResponse:
    response = HttpResponse(write_csv(review_rows(reviews, own=own)), "text/csv; charset=utf-8")
    offer_as_file(response, f"{name}.csv")
    return response
