from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm
from django.contrib.auth.views import LoginView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods, require_POST

from designlab.accounts.invitations import invite_to_site, withdraw_invitation
from designlab.accounts.models import Invitation, User
from designlab.accounts.passwords import change_password
from designlab.accounts.sign_up import create_account
from designlab.designs.games import adopt_ownerless_games
from designlab.web import access
from designlab.web.accounts.forms import SignInForm, SignUpForm
from designlab.web.forms import posted, refusals_on


class SignIn(LoginView):
    template_name = "accounts/sign_in.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            open_sign_up=settings.OPEN_SIGN_UP, has_accounts=User.objects.exists(), **kwargs
        )


@require_http_methods(["GET", "POST"])
def sign_up(request: HttpRequest, token: str = "") -> HttpResponse:
    invitation = Invitation.objects.filter(token=token).first() if token else None
    if token and not invitation:
        if request.user.is_authenticated:
            messages.info(request, "That invitation no longer works, but you are signed in.")
            return redirect("home")
        return render(request, "games/join_ended.html", status=404)
    if not (invitation or access.may_sign_up_uninvited()):
        raise Http404
    is_first = bool(invitation) and not User.objects.exists()
    form = SignUpForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            sign_in_as_new(request, form, invitation)
            after = request.GET.get("next", "")
            return redirect(after if url_has_allowed_host_and_scheme(after, None) else "home")
    return render(request, "accounts/sign_up.html", {"form": form, "is_first": is_first})


def sign_in_as_new(request: HttpRequest, form: SignUpForm, invitation: Invitation | None) -> User:
    user = create_account(form.cleaned_data["username"], form.cleaned_data["password"], invitation)
    adopt_ownerless_games(user)
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    return user


@login_required
@require_http_methods(["GET", "POST"])
def account(request: HttpRequest) -> HttpResponse:
    user = access.signed_in(request)
    form = PasswordChangeForm(user, posted(request))
    form.fields["old_password"].widget.attrs.pop("autofocus")
    form.fields["new_password1"].help_text = "At least 8 characters."
    form.fields["new_password2"].help_text = ""
    if form.is_valid():
        change_password(user, form.cleaned_data["new_password1"])
        auth.update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed.")
        return redirect("account")
    context = {"form": form, "invitations": user.invitations.order_by("id")}
    return render(request, "accounts/account.html", context)


@login_required
@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    access.require_site_host(request, to="invite people to it")
    invite_to_site(access.signed_in(request))
    return redirect("account")


@login_required
@require_POST
def withdraw(request: HttpRequest, invitation_id: int) -> HttpResponse:
    withdraw_invitation(get_object_or_404(access.signed_in(request).invitations, pk=invitation_id))
    return redirect("account")
