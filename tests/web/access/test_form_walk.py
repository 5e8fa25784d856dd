"""Every form of every page counts once, and every form that edits survives a second editor."""

from copy import deepcopy
from importlib import import_module
from pkgutil import walk_packages
from urllib.parse import urljoin, urlsplit

import pytest
from django import forms
from django.db import connection, transaction
from django.urls import resolve, reverse

from designlab import web
from designlab.web.edits import OPENED, EditForm
from designlab.web.once import COUNT_FOR_THEMSELVES
from tests.web.access.test_walk import ARGUMENTS
from tests.web.access.world import ROUTES
from tests.web.page_forms import forms_in

NOT_EDIT_FORMS = {
    "It stores nothing.": """
        accounts.SignInForm cards.OddsForm compare.FilterForm feedback.ResponseFilter
    """,
    "It adds something, or does something, and overwrites nothing.": """
        accounts.SignUpForm cards.CardsUploadForm compare.ExperimentForm feedback.BlindPlayForm
        feedback.BlindTestForm games.NewGameForm games.RoleForm imports.UploadForm
        journal.AttemptForm journal.EvidenceForm journal.NoteForm journal.ProblemForm
        library.GameImportForm playtests.MeasureForm playtests.PhotosForm printing.OrderForm
        rules.RulesImportForm rules.PictureForm tables.JoinForm tables.SeatForm tables.StartForm
        testers.MergeForm versions.LabelForm versions.PastVersionForm
        sheets.NewParameterForm sheets.RecipeForm sheets.RenameForm sheets.StarterForm
        feedback.BlindStartForm
        games.CoverForm balance.TuneForm
        groups.NewGroupForm groups.GroupJoinForm groups.NewcomerForm groups.ShelveForm
        packs.PackForm packs.RepliesForm packs.ReplyChoicesForm
    """,
    "It is one row of an edit form.": "feedback.QuestionForm",
    "It carries what it was opened with, for a merge or a check of its own.": """
        imports.ChoicesForm patches.TrayForm rules.RulesForm versions.ParameterForm
        versions.RefereeForm rules.MergingForm sheets.SheetForm
    """,
}


def all_form_classes(base=forms.BaseForm):
    for each in base.__subclasses__():
        if each.__module__.startswith("designlab."):
            yield each
        yield from all_form_classes(each)


def test_every_form_class_is_an_edit_form_or_says_why_not():
    for module in walk_packages(web.__path__, "designlab.web."):
        import_module(module.name)
    others = {
        f"{each.__module__.split('.')[2]}.{each.__name__}"
        for each in all_form_classes()
        if not issubclass(each, EditForm)
    }
    assert sorted(others) == sorted(" ".join(NOT_EDIT_FORMS.values()).split())


def pages_of(world):
    client = world.visitors["owner"]
    for name, route in ROUTES.items():
        arguments = {key: world.values[route.uses.get(key, key)] for key in ARGUMENTS[name]}
        page = client.get(reverse(name, kwargs=arguments))
        if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
            yield name, page, forms_in(client, page)


def post_noting_writes(client, address, fields):
    """A preview may do its work and take it back, which is no write."""
    writes, savepoints = [], {}

    def note(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        elif sql.startswith("SAVEPOINT"):
            savepoints[sql] = len(writes)
        elif sql.startswith("ROLLBACK TO "):
            del writes[savepoints[sql.removeprefix("ROLLBACK TO ")] :]
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        return client.post(address, fields), writes


def contexts_of(page):
    return page.context if isinstance(page.context, list) else [page.context]


def filled_in(form):
    boxes = form.tag.select("textarea[name], [type=text][name][required], [name=title]")
    return {box["name"]: "Some words" for box in boxes if form.values.get(box["name"]) == [""]}


def presses(form):
    """Each way of sending it, as its address and its fields."""
    for button in form.tag.select("button:not([type=button], [disabled])"):
        address = urljoin(form.action, button.get("formaction", ""))
        own = {button["name"]: button.get("value", "")} if button.has_attr("name") else {}
        if button.get("formmethod", "post") == "post":
            yield address, form.values | filled_in(form) | own


@pytest.mark.slow
def test_every_form_counts_once_and_every_edit_form_says_what_it_opened_with(world):
    client, tried, acted, faults = world.visitors["owner"], set(), set(), []
    for name, page, page_forms in pages_of(world):
        shown = [each.flatten().get("form") for each in contexts_of(page)]
        edits = any(isinstance(form, EditForm) and form.opened() for form in shown)
        if edits and not any(OPENED in form.values for form in page_forms):
            faults.append(f"{name} leaves out forms/errors.html")
        for address, fields in (press for form in page_forms for press in presses(form)):
            target = resolve(urlsplit(address).path).url_name
            if target in COUNT_FOR_THEMSELVES or (key := (target, *fields)) in tried:
                continue
            tried.add(key)
            cookies = deepcopy(client.cookies)
            with transaction.atomic():
                first, wrote = post_noting_writes(client, address, fields)
                second, rewrote = post_noting_writes(client, address, fields)
                transaction.set_rollback(True)
            client.cookies = cookies
            if wrote and first.status_code == 302:
                acted.add(target)
            if rewrote or first.get("Location") != second.get("Location"):
                faults.append(f"{target}, on {name}, acts again: {rewrote[:1]}")
    assert faults == []
    assert acted >= {"new_game", "jot", "new_problem", "publish", "bin_note", "start_table"}
