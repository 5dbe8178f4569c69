"""The faults of a lesson file. They are gathered, so that its author can mend them all at once."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

import msgspec

from pacgui.files.disk import cause, naming
from pacgui.lessons.records import KEYS
from pacgui.words import LONGEST_CAUSE, shortened


def brief(error: Exception) -> str:
    text = shortened(cause(error), LONGEST_CAUSE).replace("`$.", "`")
    unknown = re.search(r"unknown field `([^`]{1,40})`", text)
    return text + (nearest(unknown[1], KEYS) if unknown else "")


def nearest(name: str, names: Iterable[str]) -> str:
    """Return the end of a message that offers the name that was probably meant, if there is one."""
    return "".join(f"; the nearest is {each}" for each in get_close_matches(name, list(names), n=1) if each != name)


class Faults:
    def __init__(self) -> None:
        self._found: dict[tuple[int, str], None] = {}
        self._place, self._name = 0, ""

    def turn_to(self, place: int, title: object) -> None:
        """Put down the faults that follow to this step."""
        self._place, self._name = place, f' ("{title:.100}")' if isinstance(title, str) else ""

    def add(self, fault: str) -> None:
        self._found[self._place, f"step {self._place}{self._name}: {shortened(fault, LONGEST_CAUSE)}"] = None

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Note a fault that the block raises, and go on after the block."""
        try:
            yield
        except (ValueError, OSError, OverflowError, msgspec.ValidationError) as error:
            self.add(brief(error))

    @property
    def lines(self) -> list[str]:
        return [line for _, line in sorted(self._found, key=lambda fault: fault[0])]

    def raise_any(self, path: Path) -> None:
        if self._found:
            with naming(path):
                raise ValueError("\n".join(self.lines))
