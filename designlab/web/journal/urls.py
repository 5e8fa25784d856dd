from django.urls import path

from designlab.web.journal import attempts, notes, problems, views

GAME = "games/<slug:slug>/"
NOTE = "notes/<int:note_id>/"
PROBLEM = GAME + "problems/<int:problem_id>/"

urlpatterns = [
    path(GAME + "journal/", views.journal, name="journal"),
    path(GAME + "journal/new/", notes.new, name="new_note"),
    path("notes/", notes.unfiled, name="unfiled_notes"),
    path("notes/new/", notes.jot, name="jot"),
    path(NOTE, notes.note, name="note"),
    path(NOTE + "edit/", notes.edit, name="edit_note"),
    path(NOTE + "file/", notes.file, name="file_note"),
    path(NOTE + "delete/", notes.delete, name="bin_note"),
    path(NOTE + "files/<int:attachment_id>/", notes.attachment, name="note_attachment"),
    path(GAME + "problems/new/", problems.new, name="new_problem"),
    path(PROBLEM, problems.problem, name="problem"),
    path(PROBLEM + "edit/", problems.edit, name="edit_problem"),
    path(PROBLEM + "status/", problems.set_status, name="problem_status"),
    path(PROBLEM + "delete/", problems.delete, name="bin_problem"),
    path(PROBLEM + "evidence/", problems.add_evidence, name="add_evidence"),
    path(
        PROBLEM + "evidence/<int:evidence_id>/delete/",
        problems.remove_evidence,
        name="remove_evidence",
    ),
    path(PROBLEM + "attempts/", attempts.new, name="name_attempt"),
    path(PROBLEM + "attempts/<int:attempt_id>/", attempts.judge, name="verdict"),
    path(PROBLEM + "attempts/<int:attempt_id>/delete/", attempts.withdraw, name="withdraw_attempt"),
]
