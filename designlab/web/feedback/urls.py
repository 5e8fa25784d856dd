from django.urls import path

from designlab.web.feedback import answering, views

GAME = "games/<slug:slug>/feedback/"

urlpatterns = [
    path("f/<str:token>", answering.feedback_form, name="feedback_form"),
    path("f/<str:token>/thanks", answering.feedback_thanks, name="feedback_thanks"),
    path(GAME, views.feedback, name="feedback"),
    path(GAME + "<int:response_id>/values/", views.correct_response, name="correct_response"),
    path(GAME + "<int:response_id>/delete/", views.bin_response, name="bin_response"),
]
