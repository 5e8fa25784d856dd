"""The testers whom a file names."""

from functools import cached_property

from designlab.playtests.testers.register import Register, testers_of


class FileRegister(Register):
    """Also looks names up without adding testers, as a preview must."""

    def usual_name(self, name: str) -> str:
        tidy = " ".join(name.split())
        tester = self._known.get(tidy.casefold())
        return tester.name if tester else tidy

    def knows(self, name: str) -> bool:
        return " ".join(name.split()).casefold() in self._of_this_game

    def forget(self) -> None:
        """For after a write that may have added or removed testers by another way."""
        self.__dict__.pop("_known", None)

    @cached_property
    def _of_this_game(self) -> set[str]:
        return {name.casefold() for tester in testers_of(self._game) for name in tester.names}
