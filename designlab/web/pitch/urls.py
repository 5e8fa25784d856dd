from django.urls import path

from designlab.web.pitch import editing, visiting

GAME = "games/<slug:slug>/pitch/"
LINK = "p/<str:token>"

urlpatterns = [
    path(GAME, editing.edit, name="edit_pitch"),
    path(GAME + "end/", editing.end_link, name="end_pitch_link"),
    path(GAME + "quotes/", editing.pick_quotes, name="pitch_quotes"),
    path(GAME + "quotes/<int:answer_id>/", editing.change_quote, name="change_pitch_quote"),
    path(GAME + "preview/", editing.preview, name="preview_pitch"),
    path(GAME + "pitch.pdf", editing.preview_pdf, name="preview_pitch_pdf"),
    path(LINK, visiting.pitch, name="pitch_page"),
    path(LINK + "/pitch.pdf", visiting.pdf, name="pitch_pdf"),
    path(LINK + "/cover/<str:key>", visiting.cover_picture, name="pitch_cover"),
    path(LINK + "/rules", visiting.rules, name="pitch_rules"),
    path(LINK + "/files/<str:key>", visiting.picture, name="pitch_picture"),
    path(LINK + "/print/<str:kind>", visiting.print_file, name="pitch_print"),
]
