"""Users' text stays text: on every route, in every download, and through every form."""

import csv
import io
import json
from urllib.parse import unquote, urljoin
from zipfile import ZipFile

import openpyxl
import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.db import connection, models, transaction
from django.db.models.functions import Length
from django.urls import reverse

from designlab.printing.jobs import make_print_file
from designlab.printing.models import PrintJob
from tests.guards.awkward import AWKWARD, awkward_world
from tests.printed import page_texts
from tests.web.access.test_walk import ARGUMENTS
from tests.web.access.world import ROUTES

NOT_IN_FILE_NAMES = set('\\/:*?"<>|\r\n')

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def built_world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), transaction.atomic():
        yield awkward_world()
        transaction.set_rollback(True)


@pytest.fixture
def world(built_world, db):
    return built_world


def address_of(world, name):
    values, uses = world.values, ROUTES[name].uses
    return reverse(name, kwargs={key: values[uses.get(key, key)] for key in ARGUMENTS[name]})


def get(world, name, **query):
    return world.visitors["owner"].get(address_of(world, name), query, follow=True)


def parsed(answer):
    is_page = answer.get("Content-Type", "").startswith("text/html") and not answer.streaming
    return BeautifulSoup(answer.text if is_page else "", "html.parser")


def check_page(answer):
    page = parsed(answer)
    assert not page.select("x-y, [x-y]")
    assert "&lt;x-y" not in page.get_text(), "It was escaped twice."
    assert not page.select("script:not([src], [type='application/json']), style")
    for tag in page.find_all():
        assert not [name for name in tag.attrs if name.startswith(("on", "hx-on"))]
    # Plotly reads its labels as HTML.
    for chart in page.select("[data-figure]"):
        assert "x-y=1>" not in str(json.loads(chart["data-figure"]))
    policy = answer["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self';" in policy
    assert "style-src-elem 'self'" in policy or page.select("script[src*=plotly]")
    return page


def check_download(answer):
    """Its cells, if it is a spreadsheet."""
    quoted = answer["Content-Disposition"].partition("filename")[2]
    name = unquote(quoted.removeprefix("*=utf-8''")) if "*=" in quoted[:2] else quoted[2:-1]
    assert not set(name) & NOT_IN_FILE_NAMES, name
    if name.endswith(".csv"):
        rows = csv.reader(io.StringIO(answer.getvalue().decode("utf-8-sig")))
        cells = [cell for row in rows for cell in row]
        assert not [cell for cell in cells if cell.startswith("=")]
        return cells
    if name.endswith(".xlsx"):
        workbook = openpyxl.load_workbook(io.BytesIO(answer.getvalue()))
        cells = [cell for sheet in workbook for row in sheet for cell in row]
        assert not [cell for cell in cells if cell.data_type == "f"]
        return [str(cell.value) for cell in cells]
    return []


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_shows_text_as_text(world, name):
    answer = get(world, name)
    assert answer.status_code != 404 or "owner" not in ROUTES[name].allowed
    check_page(answer)
    if "filename" in answer.get("Content-Disposition", ""):
        check_download(answer)


def test_the_main_pages_do_show_the_text(world):
    for name in (
        *("home", "game", "versions", "diff", "version_rules", "version_cards", "playtests"),
        *("playtest", "feedback", "compare", "journal", "problem", "seat", "feedback_form"),
    ):
        assert AWKWARD in parsed(get(world, name)).get_text(), name
    assert AWKWARD in check_page(get(world, "search", q="x-y")).get_text()
    for name in ("compare", "trend"):
        assert "x-y=1&gt;" in str(
            [c["data-figure"] for c in parsed(get(world, name)).select("[data-figure]")]
        )


def test_spreadsheets_hold_the_text_and_no_formula(world):
    files = [get(world, n) for n in ("download_cards", "export_playtests", "export_responses")]
    for answer in [*files, get(world, "download_cards", list=world.values["list_key"])]:
        assert any(AWKWARD in cell for cell in check_download(answer))


@pytest.mark.parametrize("kind", ["cards", "rules", "images", "tabletop-simulator", "screentop"])
def test_a_print_file_holds_the_text_and_safe_names(world, kind):
    client, order = world.visitors["owner"], {"kind": kind, "size": "a4", "backs": "none"}
    job_page = client.post(address_of(world, "print"), order).url
    make_print_file.call(PrintJob.objects.latest("pk").pk)
    answer = client.get(job_page + "file/")
    check_download(answer)
    file = answer.getvalue()
    assert file.startswith(b"%PDF") == (kind in ("cards", "rules"))
    if file.startswith(b"%PDF"):
        # Lines break anywhere, and this computer may have no font for the last letter.
        assert AWKWARD[:-1].replace(" ", "") in "".join(page_texts(file)).replace(" ", "")
    else:
        for path in ZipFile(io.BytesIO(file)).namelist():
            assert not set(path) & NOT_IN_FILE_NAMES - {"/"}
            assert ".." not in path.split("/")


def fields_of(form):
    """What a browser would send untouched, and the names of the boxes that take typing."""
    sent, typed = {}, []
    for control in form.select("input[name], textarea[name], select[name]"):
        name, kind = control["name"], control.get("type", "text")
        if control.name == "select":
            option = control.select_one("option[selected]") or control.select_one("option")
            sent[name] = option.get("value", option.text) if option else ""
        elif kind in ("radio", "checkbox"):
            if control.has_attr("checked") or (kind == "radio" and name not in sent):
                sent[name] = control.get("value", "on")
        elif kind != "file" and name != "csrfmiddlewaretoken":
            sent[name] = control.get("value", control.text)
            if kind in ("text", "search"):
                typed.append(name)
    return sent, typed


def fillings(form):
    sent, typed = fields_of(form)
    for button in form.select("button:not([type=button])")[:6] or [{}]:
        pressed = {button["name"]: button.get("value", "")} if button.get("name") else {}
        action = button.get("formaction") or form.get("action", "")
        for text in (AWKWARD, "a\0b\nc") if typed else ():
            yield action, sent | pressed | dict.fromkeys(typed, text)
    action = form.get("action", "")
    pressed = next(({b["name"]: b.get("value", "")} for b in form.select("button[name]")), {})
    # Fields that differ only in a number, such as a grid's, are tried once.
    alike = {"".join(filter(str.isalpha, name))[:12]: name for name in sent | pressed}
    for name in list(alike.values())[:25]:
        for text in (AWKWARD + "\0", AWKWARD * 800 if name in typed else "9" * 30):
            yield action, sent | pressed | {name: text}


def as_strict_as_postgresql(execute, sql, parameters, many, context):
    assert many or not [p for p in parameters or () if isinstance(p, str) and "\0" in p], sql
    return execute(sql, parameters, many, context)


def overlong_fields():
    """SQLite stores these, and PostgreSQL fails."""
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            if isinstance(field, models.CharField) and field.max_length:
                rows = model._base_manager.annotate(stored_length=Length(field.name))
                if rows.filter(stored_length__gt=field.max_length).exists():
                    yield field


@pytest.mark.parametrize("name", [name for name in ROUTES if name != "sign_out"])
def test_every_form_of_a_route_takes_awkward_text_in_every_field(world, name):
    client, shown = world.visitors["owner"], get(world, name)
    here = shown.redirect_chain[-1][0] if shown.redirect_chain else address_of(world, name)
    for form in parsed(shown).select("main form"):
        send = client.post if form.get("method") == "post" else client.get
        for action, fields in fillings(form):
            with transaction.atomic(), connection.execute_wrapper(as_strict_as_postgresql):
                answer = send(urljoin(here, action), fields, follow=True)
                check_page(answer)
                if send == client.post and max(map(len, fields.values())) > 1_000:
                    assert not list(overlong_fields())
                transaction.set_rollback(True)
