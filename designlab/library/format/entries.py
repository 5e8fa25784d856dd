"""One table of a TOML file, which knows where it is so that its errors can say."""

import datetime
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any

from designlab.errors import Refusal
from designlab.library.format.files import Files

TYPE_NAMES = {
    str: "text in quotes",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    list: "a list",
    dict: "a table",
    datetime.date: "a date such as 2024-03-31, without quotes",
    datetime.datetime: "a time such as 2024-03-31T19:30:00Z, without quotes",
}


class Misread(Refusal):
    """A refusal that already names its file."""


class TomlSection:
    def __init__(self, values: dict[str, Any], where: str, files: Files) -> None:
        self.values, self.where, self.files = values, where, files
        self.known: set[str] = set()

    @classmethod
    def of_file(cls, path: str, files: Files) -> "TomlSection":
        try:
            return cls(tomllib.loads(decoded(path, files.get(path, b""))), path, files)
        except (ValueError, RecursionError) as error:
            raise Misread(f"{path} is not valid TOML: {error}.") from error

    def refusal(self, cause: str) -> Misread:
        return Misread(f"{self.where}: {cause}")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except Misread:
            raise
        except Refusal as refusal:
            raise self.refusal(str(refusal)) from refusal

    def get(self, key: str, *types: type, default: Any = None) -> Any:
        self.known.add(key)
        if key not in self.values:
            return default
        return self._checked(key, self.values[key], types)

    def need(self, key: str, *types: type) -> Any:
        if key not in self.values:
            raise self.refusal(f"“{key}” is missing.")
        return self.get(key, *types)

    def each(self, key: str, *types: type) -> list[Any]:
        items = self.get(key, list, default=[])
        return [self._checked(f"each of {key}", item, types) for item in items]

    def entries(self, key: str) -> list["TomlSection"]:
        return [
            TomlSection(values, f"{self.where}, {key} no. {number}", self.files)
            for number, values in enumerate(self.each(key, dict), start=1)
        ]

    def file(self, key: str) -> tuple[str, bytes]:
        path = self.need(key, str)
        if path not in self.files:
            raise self.refusal(f"“{key}” names the file {path}, which is not there.")
        return path, self.files[path]

    def finish(self) -> None:
        """A misspelt key must not lose its value silently."""
        for key in self.values:
            if key not in self.known:
                close = get_close_matches(key, self.known, n=1)
                hint = f" Did you mean “{close[0]}”?" if close else ""
                raise self.refusal(f"“{key}” is not a key that belongs here.{hint}")

    def _checked(self, key: str, value: Any, types: tuple[type, ...]) -> Any:
        if type(value) not in types:
            raise self.refusal(f"“{key}” must be {TYPE_NAMES[types[0]]}.")
        if isinstance(value, str) and "\0" in value:
            raise self.refusal(f"“{key}” holds a null character.")
        return value


def decoded(path: str, data: bytes) -> str:
    try:
        return data.decode("utf-8-sig").replace("\0", "")
    except UnicodeDecodeError as error:
        raise Misread(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
