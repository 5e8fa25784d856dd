from django.contrib.auth.views import LogoutView
from django.urls import path

from designlab.web import held_forms
from designlab.web.accounts import resets, views

urlpatterns = [
    path("sign-in/", views.SignIn.as_view(), name="sign_in"),
    path("send-again/", held_forms.send_again, name="send_again"),
    path("sign-out/", LogoutView.as_view(), name="sign_out"),
    path("sign-up/", views.sign_up, name="open_sign_up"),
    path("sign-up/<str:token>", views.sign_up, name="sign_up"),
    path("account/", views.account, name="account"),
    path("accounts/", resets.accounts, name="accounts"),
    path("accounts/<int:user_id>/reset/", resets.reset_link, name="reset_link"),
    path("password/<int:user_id>/<str:token>", resets.choose_password, name="choose_password"),
    path("account/invitations/", views.invite, name="invite"),
    path("account/invitations/<int:invitation_id>/withdraw/", views.withdraw, name="uninvite"),
]
