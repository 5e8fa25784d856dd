"""Working the sheet's editor as a designer would."""

from playwright.sync_api import expect

from tests.browser.steps import create_game, follow, press


class Editor:
    """Counts taps. Typing into a gap that already has the cursor is not one."""

    def __init__(self, page):
        self.page, self.taps = page, 0
        self.menu = page.get_by_role("dialog", name="Add a sentence")
        self.line = page.locator(".line.open")
        self.box = page.get_by_label("The sheet as text")

    @classmethod
    def of_new_game(cls, page, title, text=""):
        create_game(page, title)
        follow(page, "Set up the referee")
        editor = cls(page)
        if text:
            press(page, "Text")
            editor.box.fill(text)
            editor.saved()
            press(page, "Sentences")
        return editor

    @property
    def text(self):
        return self.box.input_value()

    def saved(self):
        expect(self.page.locator("#save-status")).to_have_text("Saved")
        return self

    def tap(self, name, within=None):
        self.taps += 1
        (within or self.page).get_by_role("button", name=name, exact=True).first.click()
        return self

    def add(self, entry, where=None):
        """`entry` is a part of what the menu says about the sentence."""
        self.tap("Add" if self.text.strip() else "Add a sentence")
        if where:
            self.tap(where, self.menu)
        self.taps += 1
        self.menu.locator(".menu-entry", has_text=entry).first.click()
        return self

    def pick(self, *suggestions):
        for each in suggestions:
            self.tap(each, self.line.get_by_role("group", name="Suggestions"))
        return self

    def clause(self, label):
        return self.tap(f"Add: {label}", self.line)

    def type(self, words):
        self.page.keyboard.type(words)
        return self

    def row(self, words):
        return self.page.locator("#sentences > li", has_text=words).first

    def open(self, words, gap=None):
        row = self.row(words)
        row.locator(".is-keyword" if gap is None else f"[data-gap='{gap}']").first.click()
        return self
