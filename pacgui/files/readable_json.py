"""JSON for people: one point on each line, and exact fractions as text."""

import re
from fractions import Fraction
from typing import TypeVar

import msgspec
import numpy as np

from pacgui.classes import class_with_options
from pacgui.classes.base import HypothesisClass
from pacgui.classes.options import ClassOptionValue
from pacgui.geometry.exact import exact
from pacgui.learners import learner_with_options
from pacgui.learners.base import Learner

_Record = TypeVar("_Record")

MAX_DIGITS = 4_000
# Fraction() alone would also take "1e999999999", and work on it for minutes.
_FRACTION = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}([/.][0-9]{{1,{MAX_DIGITS}}})?")
_SHORT = 110
_ROWS_AT_ONCE = 500  # short calls into C let the window's thread run between them


class _LearnerRecord(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    options: dict[str, int | float | str] = {}


class _ClassRecord(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    options: dict[str, ClassOptionValue] = {}


def _plain(value: object) -> object:
    if isinstance(value, Fraction):
        return str(value)
    if isinstance(value, HypothesisClass | Learner):
        return {"name": value.name} | ({"options": dict(value.options)} if value.options else {})
    if isinstance(value, np.generic):
        return value.item()
    raise NotImplementedError(f"{type(value).__name__} cannot be saved")


def _rebuilt(kind: type, value: object) -> object:
    if kind is HypothesisClass:
        record = msgspec.convert(value, _ClassRecord)
        return class_with_options(record.name, record.options)
    if kind is Learner:
        named = msgspec.convert(value, _LearnerRecord)
        return learner_with_options(named.name, named.options)
    if type(value) is float:
        return exact(value)
    if type(value) is int:
        return Fraction(value)
    if isinstance(value, str) and _FRACTION.fullmatch(value) and not re.search("/0+$", value):
        numerator, slash, denominator = value.partition("/")
        return Fraction(int(numerator), int(denominator)) if slash else Fraction(value)
    raise ValueError(f'Expected a fraction like "-7/3" with at most {MAX_DIGITS:,} digits, got {value!r:.40}')


_encode = msgspec.json.Encoder(enc_hook=_plain).encode


def decode(data: bytes, kind: type[_Record]) -> _Record:
    """Return `data` as a validated `kind`. Raises msgspec.DecodeError."""
    return msgspec.json.decode(data, type=kind, dec_hook=_rebuilt)


def encode(record: msgspec.Struct) -> bytes:
    return _laid_out(record, b"\n") + b"\n"


def _laid_out(value: object, margin: bytes) -> bytes:
    inner = margin + b"  "
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        fields = {config.tag_field: config.tag} if config.tag_field else {}
        fields |= {field.encode_name: getattr(value, field.name) for field in msgspec.structs.fields(value)}
        if config.omit_defaults:
            fields = {name: fields[name] for name in msgspec.to_builtins(value)}
        lines = [_encode(name) + b": " + _laid_out(item, inner) for name, item in fields.items() if item is not None]
        if len(line := b", ".join(lines)) <= _SHORT and b"\n" not in line:
            return b"{" + line + b"}"
        return b"{" + inner + (b"," + inner).join(lines) + margin + b"}"
    if isinstance(value, list | tuple) and value and isinstance(value[0], msgspec.Struct):
        return b"[" + inner + (b"," + inner).join(_laid_out(item, inner) for item in value) + margin + b"]"
    if isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple):  # rows of numbers
        blocks = (_encode(value[at : at + _ROWS_AT_ONCE])[1:-1] for at in range(0, len(value), _ROWS_AT_ONCE))
        lines = [block.replace(b",", b", ").replace(b"], [", b"]," + inner + b"[") for block in blocks]
        return b"[" + inner + (b"," + inner).join(lines) + margin + b"]"
    return msgspec.json.format(_encode(value), indent=0)
