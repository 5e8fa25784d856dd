"""Reading a page's forms, and sending them as a browser would."""

from urllib.parse import urljoin

from bs4 import BeautifulSoup


class PageForm:
    def __init__(self, client, address, tag):
        self.client, self.tag = client, tag
        self.action = urljoin(address, tag.get("action", ""))
        self.values = {}
        for control in tag.select("input[name], textarea[name], select[name]"):
            if not control.has_attr("disabled"):
                self.values.setdefault(control["name"], []).extend(_values_of(control))

    def send(self, **typed):
        """None unticks a box."""
        values = {name: value for name, value in (self.values | typed).items() if value is not None}
        return self.client.post(self.action, values)


def forms_in(client, answer):
    address = answer.wsgi_request.get_full_path()
    page = BeautifulSoup(answer.text, "html5lib")
    return [PageForm(client, address, tag) for tag in page.select("main form[method=post]")]


def form_in(client, answer, having=""):
    """The first form of a page that has this text in its markup."""
    return next(form for form in forms_in(client, answer) if having in str(form.tag))


def open_form(client, address, having=""):
    return form_in(client, client.get(address, follow=True), having)


def _values_of(control):
    if control.name == "textarea":
        return [control.text.replace("\n", "\r\n")]
    if control.name == "select":
        chosen = control.select("option[selected]")
        if not control.has_attr("multiple"):
            chosen = chosen[-1:] or control.select("option")[:1]
        return [option.get("value", option.text) for option in chosen]
    if control.get("type") in {"checkbox", "radio"}:
        return [control.get("value", "on")] if control.has_attr("checked") else []
    return [] if control.get("type") in {"file", "submit"} else [control.get("value", "")]
