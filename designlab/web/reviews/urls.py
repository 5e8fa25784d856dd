from django.urls import path

from designlab.web.reviews import assignments, organising, own_forms, writing

GROUP = "groups/<int:group_id>/"
ASSIGNMENT = GROUP + "assignments/<int:assignment_id>/"
REVIEW = "reviews/<int:review_id>/"

urlpatterns = [
    path("reviews/", writing.my_reviews, name="my_reviews"),
    path("reviews/reviews.csv", writing.export_mine, name="export_my_reviews"),
    path(REVIEW, writing.own_review, name="review"),
    path(REVIEW + "start/", writing.start, name="start_review"),
    path(REVIEW + "write/", writing.write, name="write_review"),
    path(REVIEW + "discard/", writing.discard, name="discard_review"),
    path(GROUP + "shelf/<int:entry_id>/review/", writing.review_game, name="review_game"),
    path(GROUP + "assignments/", assignments.listing, name="assignments"),
    path(GROUP + "assignments/new/", assignments.new, name="new_assignment"),
    path(ASSIGNMENT, organising.grid, name="assignment"),
    path(ASSIGNMENT + "edit/", assignments.edit, name="edit_assignment"),
    path(ASSIGNMENT + "withdraw/", assignments.withdraw, name="withdraw_assignment"),
    path(ASSIGNMENT + "reviews.csv", organising.export_assignment, name="export_assignment"),
    path(GROUP + "reviews/", organising.all_reviews, name="group_reviews"),
    path(GROUP + "reviews/reviews.csv", organising.export_all, name="export_group_reviews"),
    path(GROUP + "reviews/<int:review_id>/", organising.read, name="read_review"),
    path(GROUP + "forms/new/", own_forms.new, name="new_review_form"),
    path(GROUP + "forms/<int:form_id>/", own_forms.edit, name="edit_review_form"),
]
