"""What programs and bookmarks may rely on, as lines that a later release must still have."""

import inspect
import pkgutil
import re

from django.core.management import load_command_class
from django.urls import get_resolver

from designlab.management import commands
from games import engine
from games.engine import conformance

HIDDEN = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)


def public_surface():
    return sorted({*_addresses(), *_command_options(), *_referee_api()})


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
    for module in (engine, conformance):
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield from _with_arguments(path, thing)
            for member, value in inspect.getmembers(thing) if inspect.isclass(thing) else ():
                if not member.startswith("_") and _is_ours(thing, member):
                    yield from _with_arguments(f"{path}.{member}", value)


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
