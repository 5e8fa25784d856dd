"""Working the sheet's editor as a designer would."""

from playwright.sync_api import expect

from tests.browser.steps import overflows, press


class Editor:
    """Starts at the start-a-table page. `fill` and `only_if` work on the step added last."""

    def __init__(self, page, game, starter="Blank"):
        self.page = page
        page.goto(game + "tables/new/")
        page.get_by_text("set up the sheet").click()
        page.get_by_role("button", name=starter).first.click()

    def add(self, noun, name):
        self.page.get_by_label(f"Name of a new {noun}").fill(name)
        self.page.get_by_role("button", name=f"Add the {noun}").click()
        return self._opened()

    def open(self, name):
        self.page.get_by_role("link", name=f"Edit {name}").click()
        return self._opened()

    def step(self, kind, **gaps):
        number = self.page.locator(".steps > li").count() + 1
        menu = self.page.get_by_role("region", name="Add a step")
        menu.get_by_role("button", name=kind, exact=True).click()
        self.part = self.page.get_by_role("group", name=f"Step {number}", exact=True)
        self.part.wait_for()
        return self.fill(**gaps)

    def fill(self, **gaps):
        """A number is typed. So is a word, unless the gap has a list; there `[word]` types it."""
        for name, value in gaps.items():
            gap = self.part.locator(f".gap[data-key='{name}'], .gap[data-key$='-{name}']").last
            gap.wait_for()
            if not gap.locator("select").count():
                gap.get_by_role("textbox").fill(value)
            elif isinstance(value, str):
                gap.locator("select").select_option(label=value)
            else:
                if not gap.locator("input").count():
                    gap.locator("select").select_option(index=0)
                gap.locator("input").fill(str(value[0] if isinstance(value, list) else value))
        return self

    def only_if(self, left, test, right):
        self.part.locator("button[value^='if:']").click()
        self.part.get_by_role("group", name="Condition 1").wait_for()
        return self.fill(left=left, test=test, right=right)

    def done(self):
        assert not overflows(self.page)
        self.page.get_by_role("button", name="Done").click()
        self.page.get_by_role("heading", name="The sheet").wait_for()
        return self

    def _opened(self):
        self.part = self.page.locator("#editor > .panel")
        self.part.wait_for()
        self.page.wait_for_load_state()
        return self


def paste_cards(page, game, name, text):
    page.goto(game + "cards/")
    page.get_by_role("main").get_by_text("Import").first.click()
    page.get_by_label("Or paste").fill(text)
    press(page, "Preview")
    page.get_by_label("List name").fill(name)
    press(page, "Save to the draft")
    expect(page.locator(".card-totals")).to_contain_text(name)


def open_scorepad(page, names, mode="Scorepad"):
    expect(page.get_by_text("It cannot be played yet")).to_have_count(0)
    page.get_by_role("link", name="Play this").click()
    page.goto(f"{page.url}&seats={len(names)}&mode={'real' if mode == 'Real dice' else 'scorepad'}")
    expect(page.get_by_label(mode)).to_be_checked()
    page.get_by_role("button", name="Open the table").click()
    for number, name in enumerate(names, start=1):
        page.get_by_label(f"Name in seat {number}").fill(name)
    page.get_by_role("button", name="Start the game").click()


def seat(page, name):
    return page.locator(".seat").filter(has_text=name)
