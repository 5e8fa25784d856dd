"""What programs and bookmarks may rely on, as lines that a later release must still have."""

import inspect
import pkgutil
import re
from pathlib import Path

from django.core.management import load_command_class
from django.urls import get_resolver

from designlab.management import commands
from games import engine
from games.engine import conformance, drawing

HIDDEN = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
ROOT = Path(__file__).parents[2]
# Those that the manual gives, and those that people bookmark, send, print or save in a file.
KEPT_ADDRESSES = """
    / /healthz /sign-in/ /sign-up/* /join/* /shared/* /decks/*/* /f/* /t/ /t/* /s/*/ /screen/*/
    /groups/ /groups/*/ /g/* /p/* /p/*/pitch.pdf
    /games/*/ /games/*/rules/ /games/*/cards/ /games/*/journal/ /games/*/diff/
    /games/*/compare/ /games/*/compare/trend/
    /games/*/versions/*/ /games/*/versions/*/rules/ /games/*/versions/*/cards/
    /games/*/tables/*/replay/ /games/*/tables/*/replay/*/
"""
RECORDS = {"Card", "Choice", "Event", "Line", "Piece", "Result", "Screen", "Spread"}
# The manual gives the fields of these in plain words, and not as code.
DESCRIBED = RECORDS | {"Face", "Offer"}
# Only the engine makes these, so their constructors may change.
HANDED_OVER = RECORDS | {"Bot", "Rules", "Summary", "Table", "View"}


def whole_surface():
    return {*_addresses(), *_command_options(), *_referee_api()}


def promised(lines, root=ROOT):
    """Those of the lines that the manual and the example plug-in under `root` show."""
    options = set(re.findall(r"--[\w-]+", _page(root, "commands.md")))
    pages = _page(root, "write-a-referee.md") + _page(root, "engine.md")
    code = re.findall(r"```.*?```|`.*?`", pages, re.DOTALL)
    code += [path.read_text("utf-8") for path in root.glob("examples/**/*.py")]
    in_code, in_prose = (set(re.findall(r"\w+", text)) for text in (" ".join(code), pages))

    def is_shown(line):
        match line.split():
            case ["address", address]:
                return address in KEPT_ADDRESSES.split()
            case ["command", _]:
                return True
            case ["command", name, option]:
                # The options of `migrate` are Django's.
                return name != "migrate" and option in options
        path, _, argument = line.partition("(")
        name, *member = re.sub(r"^games\.engine\.(conformance\.|drawing\.)?", "", path).split(".")
        if argument and not member and name in HANDED_OVER:
            return False
        return in_prose >= {*member} if name in DESCRIBED else in_code >= {name, *member}

    return sorted(filter(is_shown, lines))


def _page(root, name):
    (path,) = root.glob(f"docs/**/{name}")
    return path.read_text("utf-8")


def _addresses():
    for topic in get_resolver().url_patterns:
        for route in topic.url_patterns:
            yield "address /" + re.sub(r"<[^>]+>", "*", str(route.pattern))


def _command_options():
    for _, name, _ in pkgutil.iter_modules(commands.__path__):
        parser = load_command_class("designlab", name).create_parser("designlab", name)
        yield f"command {name}"
        for option in re.findall(r"--[\w-]+", parser.format_usage()):
            yield f"command {name} {option}"


def _referee_api():
    for module in (engine, conformance, drawing):
        for name in getattr(module, "__all__", None) or _defined_in(module):
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield from _with_arguments(path, thing)
            for member, value in inspect.getmembers(thing) if inspect.isclass(thing) else ():
                if not member.startswith("_") and _is_ours(thing, member):
                    yield from _with_arguments(f"{path}.{member}", value)


def _defined_in(module):
    return [name for name, thing in vars(module).items() if inspect.getmodule(thing) is module]


def _is_ours(cls, member):
    return any(member in vars(base) and base.__module__.startswith("games") for base in cls.__mro__)


def _with_arguments(path, thing):
    yield path
    is_constructed = inspect.isclass(thing) and not issubclass(thing, Exception)
    if (inspect.isroutine(thing) or is_constructed) and thing.__module__.startswith("games"):
        for place, argument in enumerate(inspect.signature(thing).parameters.values()):
            if argument.name != "self" and argument.kind not in HIDDEN:
                at = "" if argument.kind == argument.KEYWORD_ONLY else f"{place}: "
                yield f"{path}({at}{argument.name})"
