"""The values that pick one class out of a family, such as the k of k intervals."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from types import MappingProxyType
from typing import Any, ClassVar, Generic, Self, TypeAlias, TypeVar, overload

from pacgui.checks import as_float, quoted
from pacgui.geometry.monomials import Power, Powers, read_monomial, shown_name, typed_name, up_to_degree
from pacgui.typed_numbers import read_number
from pacgui.words import all_digits, counted

ClassOptionValue: TypeAlias = int | float | tuple[str, ...]
_MOST_NAMED = 4  # monomials in a title
_Value = TypeVar("_Value")
_Number = TypeVar("_Number", int, float)


class BaseOption(ABC, Generic[_Value]):
    """Declared as a class attribute; an instance reads its own value through it."""

    default: _Value
    description: str
    name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> _Value: ...
    def __get__(self, instance: Any, owner: type) -> Any:
        return self if instance is None else instance.options[self.name]

    @property
    def label(self) -> str:
        return self.name.replace("_", " ")

    @abstractmethod
    def checked(self, value: object) -> _Value:
        """Return a caller's or a file's value in its one standard form, or raise ValueError."""

    @abstractmethod
    def read(self, text: str) -> _Value:
        """Return the value that someone typed, or raise ValueError."""

    @abstractmethod
    def written(self, value: _Value) -> str:
        """Return a value as text, which `read` takes back."""

    def in_title(self, value: _Value) -> str:
        return f"{self.label} = {self.written(value)}"


@dataclass
class Option(BaseOption[_Number]):
    """A number in a range. It is whole if its default is."""

    default: _Number
    low: _Number
    high: _Number
    description: str

    @property
    def is_integer(self) -> bool:
        return isinstance(self.default, int)

    def checked(self, value: object) -> _Number:
        given = as_float(value)
        if self.low <= given <= self.high and (given.is_integer() or not self.is_integer):
            return type(self.default)(given)
        kind = "a whole number" if self.is_integer else "a number"
        raise ValueError(f"{self.name} must be {kind} from {self.low:g} to {self.high:g}, not {quoted(value)}")

    def read(self, text: str) -> _Number:
        return self.checked(read_number(self.name, text, self.low, self.high, self.is_integer))

    def written(self, value: _Number) -> str:
        return all_digits(value)


@dataclass
class MonomialsOption(BaseOption[tuple[str, ...]]):
    """Some monomials in x and y, by names such as "x^2y". Their order does not matter."""

    default: tuple[str, ...]
    degree: int  # the highest
    description: str

    def powers(self, names: Iterable[object]) -> Powers:
        chosen: list[Power] = []
        for name in names:
            power = read_monomial(str(name)) if isinstance(name, str | int) else None
            if power is None or sum(power) > self.degree:
                examples = "such as 1, x, y^2 or x^2y"
                raise ValueError(
                    f"{self.name} must be monomials up to degree {self.degree}, {examples}, not {quoted(name)}"
                )
            if power in chosen:
                raise ValueError(f"{self.name} has {typed_name(power)} twice")
            chosen.append(power)
        if not chosen:
            raise ValueError(f"{self.name} needs at least one monomial")
        return tuple(power for power in up_to_degree(self.degree) if power in chosen)

    def checked(self, value: object) -> tuple[str, ...]:
        if isinstance(value, str):
            value = value.split(",") if value.strip() else ()
        if not isinstance(value, Iterable) or isinstance(value, Mapping):
            raise ValueError(f'{self.name} must be a list of monomials, such as ["1", "x^2"], not {quoted(value)}')
        return tuple(map(typed_name, self.powers(value)))

    def read(self, text: str) -> tuple[str, ...]:
        return self.checked(text)

    def written(self, value: tuple[str, ...]) -> str:
        return ", ".join(map(shown_name, self.powers(value)))

    def in_title(self, value: tuple[str, ...]) -> str:
        return self.written(value) if len(value) <= _MOST_NAMED else counted(len(value), "term")


class Configurable:
    """An immutable value that is known by its name and the values of its options: a class, or a learner."""

    name: ClassVar[str]
    _made_by: ClassVar[str]  # the public function that takes the name and the options

    def __init__(self, /, **options: object) -> None:
        declared = {option.name: option for option in self.declared_options()}
        if unknown := options.keys() - declared.keys():
            known = f"its options are {', '.join(declared)}" if declared else "it has none"
            raise ValueError(f"{self.name} has no option {min(unknown)!r:.60}; {known}")
        self._options = {name: option.checked(options.get(name, option.default)) for name, option in declared.items()}

    @classmethod
    @cache
    def declared_options(cls) -> tuple[BaseOption[Any], ...]:
        attributes = (value for owner in reversed(cls.__mro__) for value in vars(owner).values())
        # `isinstance` is slow for an abstract class, and the window asks this of every class as it starts.
        return tuple(value for value in attributes if BaseOption in type(value).__mro__)

    @property
    def options(self) -> Mapping[str, Any]:
        return MappingProxyType(self._options)

    @property
    def written_options(self) -> str:
        """The options as they follow a title, such as ", k = 2"."""
        return "".join(f", {each.in_title(self.options[each.name])}" for each in self.declared_options())

    def with_options(self, /, **options: object) -> Self:
        return type(self)(**{**self.options, **options})

    def with_typed_options(self, texts: Mapping[str, str]) -> Self:
        """Return a copy with some options changed to what someone typed."""
        declared = {option.name: option for option in self.declared_options()}
        values = {name: declared[name].read(text) if name in declared else text for name, text in texts.items()}
        return self.with_options(**values)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and other._options == self._options)

    def __hash__(self) -> int:
        return hash((self.name, *self.options.values()))

    def __repr__(self) -> str:
        arguments = [repr(self.name), *(f"{name}={value!r}" for name, value in self.options.items())]
        return f"{self._made_by}({', '.join(arguments)})"
