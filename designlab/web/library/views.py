from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from designlab.library.copying import own_copy
from designlab.library.samples import remove_sample
from designlab.web import access


@require_POST
def copy_sample(request: HttpRequest, slug: str) -> HttpResponse:
    sample = access.game_for(request, slug, access.Level.VIEWER)
    if not sample.is_sample:
        raise Http404
    if not request.user.is_authenticated:
        return redirect_to_login(sample.get_absolute_url())
    copy = own_copy(sample, access.signed_in(request))
    messages.success(request, f"This is your own copy of {sample}. Change anything you like.")
    return redirect(copy)


@require_POST
def remove_example(request: HttpRequest, slug: str) -> HttpResponse:
    remove_sample(access.example_to_remove(request, slug))
    messages.success(request, "The example data is removed, and will not come back.")
    return redirect("home")
