"""Takes out of Chromium what Safari 15.0 lacks."""

import re
from pathlib import Path

STYLES = Path(__file__).parents[2] / "static" / "css"
REMOVALS = """
for (const name of ["showPopover", "hidePopover", "togglePopover", "popover", "inert"]) {
    delete HTMLElement.prototype[name];
}
for (const name of ["show", "showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
for (const name of ["at", "findLast", "findLastIndex", "toSorted"]) delete Array.prototype[name];
delete String.prototype.at;
delete HTMLFormElement.prototype.requestSubmit;
delete SubmitEvent.prototype.submitter;
delete AbortSignal.timeout;
delete CSS.highlights;
delete window.reportError;
delete window.structuredClone;
addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
"""
NEWER_STYLE = r"(?<=:)(has|popover-open|focus-visible|backdrop)|dvh|color-mix|scripting"
# Chromium's own styles would otherwise hide and place them.
PLAIN_ELEMENTS = ":where([popover], dialog) { all: unset; display: block; box-sizing: border-box; }"


def as_old_safari(page):
    def without_newer_styles(route):
        name = route.request.url.rsplit("/", 1)[1].split(".")[0]
        text = re.sub(NEWER_STYLE, "unknown", (STYLES / f"{name}.css").read_text("utf-8"))
        route.fulfill(body=PLAIN_ELEMENTS * (name == "base") + text, content_type="text/css")

    page.add_init_script(REMOVALS)
    page.route("**/static/css/*", without_newer_styles)
    return page
