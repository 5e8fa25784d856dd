from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.buttons, self.menu, self.button = {}, {}, None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value") or ""
        if tag == "select":
            self.menu = name
        elif tag == "option" and ("selected" in given or self.menu not in self.values):
            self.values[self.menu] = [value]
        elif tag == "button" and name:
            self.button = {name: value}
        elif tag == "input" and name and ("checked" in given or given.get("type") not in TICKED):
            self.values.setdefault(name, []).append(value)

    def handle_data(self, text):
        if self.button:
            self.buttons[text], self.button = self.button, None


TICKED = ("checkbox", "radio")


def form_of(page, pressing=""):
    """What a browser would post from the page, by the button that starts with these words."""
    fields = _Fields()
    fields.feed(page.text)
    if not pressing:
        return fields.values
    return fields.values | next(v for k, v in fields.buttons.items() if k.startswith(pressing))
