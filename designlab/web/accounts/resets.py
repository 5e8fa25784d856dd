"""The host's list of accounts, and the links with which people choose a new password."""

from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from designlab.accounts import passwords
from designlab.accounts.models import User
from designlab.groups.members import accounts_called
from designlab.web import access
from designlab.web.forms import posted

ACCOUNTS_PER_PAGE = 50


@login_required
@require_safe
def accounts(request: HttpRequest) -> HttpResponse:
    access.require_site_host(request, to="list its accounts")
    query = request.GET.get("q", "")[:200].strip()
    page = Paginator(accounts_called(query), ACCOUNTS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "accounts/list.html", {"page": page, "query": query})


@login_required
@never_cache
@require_safe
def reset_link(request: HttpRequest, user_id: int) -> HttpResponse:
    access.require_site_host(request, to="reset passwords")
    account = get_object_or_404(User, pk=user_id)
    if account == request.user:
        # Changing one's own asks for the old one, in case the browser was left open.
        return redirect("account")
    path = reverse("choose_password", args=[account.pk, passwords.reset_token(account)])
    context = {"account": account, "path": path, "days": passwords.reset_days()}
    return render(request, "accounts/reset_link.html", context)


@never_cache
@require_http_methods(["GET", "POST"])
def choose_password(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    account = passwords.account_to_reset(user_id, token)
    if not account:
        context = {"days": passwords.reset_days()}
        return render(request, "accounts/reset_ended.html", context, status=404)
    form = SetPasswordForm(account, posted(request))
    form.fields["new_password1"].help_text = "At least 8 characters."
    form.fields["new_password2"].help_text = ""
    if form.is_valid():
        passwords.set_forgotten_password(account, form.cleaned_data["new_password1"])
        auth.login(request, account, backend="django.contrib.auth.backends.ModelBackend")
        messages.success(request, f"Your password is changed. You are signed in as {account}.")
        return redirect("home")
    return render(request, "accounts/choose_password.html", {"form": form, "account": account})
