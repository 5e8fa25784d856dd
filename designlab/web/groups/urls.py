from django.urls import path

from designlab.web.groups import joining, members, plays, shelf, views

GROUP = "groups/<int:group_id>/"
MEMBER = GROUP + "members/<int:member_id>/"
ENTRY = GROUP + "shelf/<int:entry_id>/"
PLAY = ENTRY + "plays/<int:playtest_id>/"

urlpatterns = [
    path("groups/", views.my_groups, name="groups"),
    path("groups/new/", views.new_group, name="new_group"),
    path(GROUP, shelf.shelf, name="group"),
    path(GROUP + "details/", views.details, name="group_details"),
    path(GROUP + "archive/", views.archive, name="archive_group"),
    path(GROUP + "reopen/", views.reopen, name="reopen_group"),
    path(GROUP + "link/", joining.link, name="group_link"),
    path("g/<str:token>", joining.join, name="join_group"),
    path("g/<str:token>/allow/", joining.sponsor, name="sponsor_group_link"),
    path(GROUP + "leave/", members.leave, name="leave_group"),
    path(GROUP + "members/", members.members, name="group_members"),
    path(MEMBER, members.member, name="group_member"),
    path(MEMBER + "role/", members.set_role, name="set_group_role"),
    path(MEMBER + "remove/", members.remove, name="remove_from_group"),
    path(MEMBER + "allow/", members.let_back_in, name="let_back_in"),
    path(GROUP + "progress/", shelf.progress, name="group_progress"),
    path(GROUP + "progress.csv", shelf.progress, {"as_file": True}, name="group_progress_file"),
    path(GROUP + "shelf/add/", shelf.add_own_game, name="shelve_game"),
    path(GROUP + "shelf/reference/", shelf.add_reference, name="shelve_reference"),
    path(ENTRY, shelf.shelved_game, name="shelved_game"),
    path(ENTRY + "off/", shelf.take_game_off, name="take_off_shelf"),
    path("games/<slug:slug>/shelves/<int:entry_id>/off/", shelf.withdraw_game, name="unshelve"),
    path(ENTRY + "table/", plays.start_table, name="start_shelf_table"),
    path(ENTRY + "log/", plays.log_play, name="log_shelf_play"),
    path(PLAY, plays.own_play, name="shelf_play"),
    path(PLAY + "edit/", plays.correct_play, name="correct_shelf_play"),
    path(PLAY + "take-back/", plays.take_back, name="take_back_shelf_play"),
]
