from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from designlab.playtests.feedback import tags
from designlab.playtests.models import Answer
from designlab.web import access
from designlab.web.access import Level


@require_http_methods(["GET", "POST"])
def tag_answer(request: HttpRequest, slug: str, answer_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    answer = get_object_or_404(Answer, pk=answer_id, response__in=game.responses.all())
    is_saved = "add" in request.POST
    if is_saved:
        tags.add_tags(answer, request.POST["add"])
    elif "remove" in request.POST:
        tags.remove_tag(answer, request.POST["remove"])
    context = {"game": game, "answer": answer, "is_editing": not is_saved, "is_saved": is_saved}
    if "HX-Request" in request.headers:
        return render(request, "feedback/_tags.html", context)
    if request.method == "POST":
        return redirect(request.path)
    return render(request, "feedback/tags.html", context)


@require_POST
def change_tag(request: HttpRequest, slug: str, tag_id: int) -> HttpResponse:
    game = access.game_for(request, slug, Level.EDITOR)
    tag = get_object_or_404(game.tags, pk=tag_id)
    if "remove" in request.POST:
        tags.delete_tag(tag)
        messages.success(request, f"“{tag}” is taken off every answer.")
        return redirect("feedback", slug)
    name = request.POST.get("name", "")
    tag = tags.rename_tag(tag, name, was=request.POST.get("was", tag.name))
    return redirect(reverse("feedback", args=[slug], query={"tag": tag.name}))
