from django.urls import path

from designlab.web.feedback import (
    answering,
    asking,
    blind,
    blind_table,
    builder,
    paper,
    tagging,
    views,
)

GAME = "games/<slug:slug>/feedback/"
LINK = GAME + "links/<int:link_id>/"
TESTER = "f/<str:token>"

urlpatterns = [
    path(TESTER, answering.feedback_form, name="feedback_form"),
    path(TESTER + "/thanks", answering.feedback_thanks, name="feedback_thanks"),
    path(TESTER + "/rules", blind.rules, name="blind_rules"),
    path(TESTER + "/cards", blind.cards, name="blind_cards"),
    path(TESTER + "/files/<str:key>", blind.picture, name="blind_picture"),
    path(TESTER + "/print", blind.order_print, name="blind_print"),
    path(TESTER + "/print/<str:job_token>", blind.print_file, name="blind_print_file"),
    path(TESTER + "/table", blind_table.start, name="blind_table"),
    path(TESTER + "/log", blind.log_play, name="blind_log"),
    path(TESTER + "/log/<str:play_token>", blind.logged, name="blind_logged"),
    path(GAME, views.feedback, name="feedback"),
    path(GAME + "read/", views.mark_read, name="mark_feedback_read"),
    path(GAME + "<int:response_id>/values/", views.correct_response, name="correct_response"),
    path(GAME + "<int:response_id>/delete/", views.bin_response, name="bin_response"),
    path(GAME + "answers/<int:answer_id>/tags/", tagging.tag_answer, name="tag_answer"),
    path(GAME + "tags/<int:tag_id>/", tagging.change_tag, name="change_tag"),
    path(GAME + "ask/", asking.ask, name="ask_testers"),
    path(LINK, asking.change_link, name="change_feedback_link"),
    path(LINK + "paper/", paper.paper_form, name="paper_form"),
    path(LINK + "cards/", paper.qr_cards, name="qr_cards"),
    path(LINK + "type/", paper.type_in, name="type_in"),
    path(GAME + "forms/new/", builder.new_form, name="new_form"),
    path(GAME + "forms/<int:form_id>/", builder.edit_form, name="edit_form"),
    path(GAME + "forms/<int:form_id>/delete/", builder.bin_form, name="bin_form"),
    path(
        "games/<slug:slug>/versions/<str:ref>/questions/",
        builder.change_questions,
        name="change_questions",
    ),
]
