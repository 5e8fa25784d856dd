"""Testers bring old phones, so every page works in Safari 15.0.

A feature that only adds polish may be newer, provided that nothing else is lost with it.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

# static/js/old-browsers.js supplies popovers, dialogs, `requestSubmit`, `submitter`, `at`,
# `findLastIndex`, `reportError` and `AbortSignal.timeout`. It does not supply these.
NEWER_SCRIPT = re.compile(
    r"structuredClone|Object\.hasOwn\b|\.findLast\(|\.to(Sorted|Reversed|Spliced)\(|\.with\("
    r"|(Object|Map)\.groupBy|Promise\.(withResolvers|try)|Array\.fromAsync|randomUUID|\.inert\b"
    r"|AbortSignal\.any|URL\.(canParse|parse)\b|\.checkVisibility\(|\.showPicker\(|togglePopover"
    r"|BroadcastChannel|navigator\.locks|requestIdleCallback|startViewTransition|beforetoggle"
    r"|\.(union|intersection|difference|isSubsetOf)\(|\(\?<[=!]|\bstatic \{|:has\("
    r"|new FormData\(\w+, |(?<!\[open\], ):popover-open"
)
NEWER_MARKUP = re.compile(r"<search\b|<\w[^<>]*\s(inert|commandfor)[\s=>]|type=\"importmap\"")
NEWER_RULE = re.compile(r"^@layer|^@scope|^@media.*[<>]|&")
NEWER_VALUE = re.compile(r"\d([dsl]v[hw]|cq[whib]|r?lh)\b|\b(color-mix|light-dark|oklch)\(|subgrid")
NEWER_SELECTOR = re.compile(r":has\(|:focus-visible|:popover-open|:modal|:user-(in)?valid")


def script_faults(text):
    faults = [match[0] for match in NEWER_SCRIPT.finditer(text)]
    if "beforeunload" in text and not re.search("visibilitychange|pagehide", text):
        faults.append("beforeunload, which iOS never fires")
    return faults


def style_faults(text):
    """What lies inside `@supports` is free to be new."""
    faults, around = [], []
    for words, mark in re.findall(r"([^{}]*)([{}])", re.sub(r"/\*.*?\*/", "", text, flags=re.S)):
        is_free = any(rule.startswith("@supports") for rule in around)
        if mark == "}":
            selector = around.pop()
            faults += [] if is_free else rule_faults(selector, words)
            continue
        is_nested = bool(around) and not around[-1].startswith("@")
        around.append(words.strip())
        if not is_free and (is_nested or NEWER_RULE.search(around[-1])):
            faults.append(around[-1])
    return faults


def rule_faults(selector, body):
    faults, earlier = [], set()
    for name, value in re.findall(r"([\w-]+):([^;]+)", body):
        # With `var()` in it, a value that cannot be read wipes out the fallback before it.
        if NEWER_VALUE.search(value) and (name not in earlier or "var(" in value):
            faults.append(f"{selector}: {name} has no fallback")
        earlier.add(name)
    # `:is()` and `:where()` skip what they cannot read. Elsewhere it costs the whole rule.
    brackets = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
    strict = re.sub(rf":(is|where){brackets}", "", selector)
    are_new = [bool(NEWER_SELECTOR.search(each)) for each in re.split(r",(?![^()]*\))", strict)]
    if any(are_new) and not all(are_new):
        faults.append(f"{selector}: the plain selectors are lost too")
    elif any(are_new) and re.fullmatch(r"\s*display: (?!none)[\w-]+;?\s*", body):
        faults.append(f"{selector}: this never shows")
    elif ":popover-open" in strict:
        faults.append(f"{selector}: write :is([open], :popover-open)")
    return faults


def markup_faults(text):
    return [match[0] for match in NEWER_MARKUP.finditer(text)]


@pytest.mark.parametrize(
    ("pattern", "faults_in"),
    [
        ("static/js/*.js", script_faults),
        ("static/css/*.css", style_faults),
        ("templates/**/*.html", markup_faults),
    ],
)
def test_nothing_needs_a_newer_safari(pattern, faults_in):
    found = {path.name: faults_in(path.read_text("utf-8")) for path in ROOT.glob(pattern)}
    assert found
    assert {name: faults for name, faults in found.items() if faults} == {}


def test_every_page_loads_the_stand_ins_before_its_other_scripts():
    base = (ROOT / "templates/base.html").read_text("utf-8")
    assert "css/old-browsers.css" in base
    assert base.index("js/old-browsers.js") < base.index("js/site.js")


@pytest.mark.parametrize(
    ("faults_in", "text"),
    [
        (script_faults, "tray.matches(':popover-open')"),
        (script_faults, "text.split(/(?<=a)/)"),
        (script_faults, "addEventListener('beforeunload', warn)"),
        (style_faults, "a { height: 100dvh; }"),
        (style_faults, "a { color: red; color: color-mix(in srgb, var(--a), red); }"),
        (style_faults, "a, b:has(c, d) { color: red; }"),
        (style_faults, "a:has(:checked) b { display: block; }"),
        (style_faults, "a { b { color: red; } }"),
        (style_faults, "@media (width < 40rem) { a { color: red; } }"),
        (markup_faults, "<div inert>"),
    ],
)
def test_the_guard_notices(faults_in, text):
    assert faults_in(text)
