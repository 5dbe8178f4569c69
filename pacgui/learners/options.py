"""An option whose value is one of a few names. A learner's numbers are `Option`s, as a class's are."""

from pacgui.checks import quoted
from pacgui.classes.options import BaseOption


class NamedOption(BaseOption[str]):
    """The first choice is the default."""

    def __init__(self, choices: tuple[str, ...], description: str) -> None:
        self.choices, self.default, self.description = choices, choices[0], description

    def checked(self, value: object) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise ValueError(f"{self.name} must be one of {', '.join(self.choices)}, not {quoted(value)}")
        return str(value)

    def read(self, text: str) -> str:
        return self.checked(text.strip().lower())

    def written(self, value: str) -> str:
        return value
