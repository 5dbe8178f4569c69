"""An option whose value is one of a few names. A learner's numbers are `Option`s, as a class's are."""

from dataclasses import dataclass, field
from typing import Any, Self, overload

from pacgui.checks import quoted


@dataclass
class NamedOption:
    """Declared as a class attribute; an instance reads its own value through it. The first choice is the default."""

    choices: tuple[str, ...]
    description: str
    name: str = field(init=False, default="")

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> str: ...
    def __get__(self, instance: Any, owner: type) -> Any:
        return self if instance is None else instance.options[self.name]

    @property
    def default(self) -> str:
        return self.choices[0]

    def checked(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise ValueError(f"{self.name} must be one of {', '.join(self.choices)}, not {quoted(value)}")
        return str(value)
