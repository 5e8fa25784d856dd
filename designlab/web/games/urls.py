from django.urls import path

from designlab.web.games import files, sharing, views

urlpatterns = [
    path("games/new/", views.new_game, name="new_game"),
    path("games/<slug:slug>/", views.overview, name="game"),
    path("games/<slug:slug>/details/", views.details, name="game_details"),
    path("games/<slug:slug>/files/<str:key>", files.attachment, name="attachment"),
    path("games/<slug:slug>/cover/", views.cover, name="game_cover"),
    path("games/<slug:slug>/cover/<str:key>", files.cover_picture, name="cover_picture"),
    path("games/<slug:slug>/sharing/", sharing.sharing, name="sharing"),
    path("games/<slug:slug>/sharing/new-link/", sharing.new_link, name="new_share_link"),
    path("games/<slug:slug>/team/invite/", sharing.invite, name="invite_to_team"),
    path(
        "games/<slug:slug>/team/invitations/<int:invitation_id>/withdraw/",
        sharing.withdraw,
        name="uninvite_from_team",
    ),
    path("games/<slug:slug>/team/<int:membership_id>/", sharing.change_role, name="change_role"),
    path("shared/<str:token>", sharing.open_link, name="shared_game"),
    path("join/<str:token>", sharing.join_team, name="join_team"),
]
