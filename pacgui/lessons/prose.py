"""A lesson's words: paragraphs and lists of plain text, with $mathematics$, {quantities} and **terms**."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias

from pacgui.lessons.facts import SceneFacts, Unsupported
from pacgui.lessons.formulas import faults_of
from pacgui.lessons.quantities import quantity, written
from pacgui.words import all_digits

_TOKEN = re.compile(r"\\[${}]|\$\$[^$]*\$\$|\$[^$]*\$|\{[^{}]*\}|\*\*[^*$]+\*\*|[${}]")
_SENTENCE_END = re.compile(r"(?<=[.?!] )(?=[^a-z])")
_MARKER = re.compile(r"^[ \t]*(?:[-*]|(\d{1,2}[.)]))[ \t]+", re.MULTILINE)


class TextRun(NamedTuple):
    kind: Literal["words", "term", "formula", "quantity", "lead", "paragraph", "item", "display"]
    text: str = ""  # of an item, its bullet or number


_OPENINGS = ("paragraph", "item", "display")  # the kinds of run that begin a paragraph
Sentence: TypeAlias = tuple[TextRun, ...]
Prose: TypeAlias = tuple[Sentence, ...]
Values: TypeAlias = Mapping[str, str | None]  # each quantity as it is written, or None where the scene has none
_Report: TypeAlias = Callable[[str], None]


def _refuse(fault: str) -> None:
    raise ValueError(fault)


def plain(text: str) -> Prose:
    """Return words in which nothing is markup."""
    return ((TextRun("words", text + " "),),)


def escaped(text: str) -> str:
    """Return the text so that none of it is a formula or a quantity."""
    return re.sub(r"\\?([${}])", r"\\\1", text)


def parse_prose(text: str, report: _Report = _refuse) -> Prose:
    """A piece with a fault is reported and left out."""
    prose: list[Sentence] = []
    for opening, block in _blocks(text):
        for kind, words in _around_displays(opening, block):
            if words.strip():
                prose += [(kind,)] * (bool(prose) or kind.kind != "paragraph") + _sentences(words, report)
    return tuple(prose)


def _blocks(text: str) -> list[tuple[TextRun, str]]:
    """Cut at blank lines and list items. A line that merely wraps before a dash or a number begins no list."""
    masked = _TOKEN.sub(lambda token: "X" * len(token[0]), text)  # a formula may span lines
    has_list = len(_MARKER.findall(masked)) > 1
    blocks, start, before = [(TextRun("paragraph"), "")], 0, ""
    for line in masked.split("\n"):
        words, (opening, so_far) = text[start : start + len(line)], blocks[-1]
        may_list = has_list and (opening.kind == "item" or not before or before.endswith(":"))
        if may_list and (marker := _MARKER.match(line)):
            blocks.append((TextRun("item", marker[1] or "•"), words[marker.end() :]))
        elif line.strip():
            blocks[-1] = opening, f"{so_far} {words}"
        else:
            blocks.append((TextRun("paragraph"), ""))
        start, before = start + len(line) + 1, line.strip()
    return blocks


def _around_displays(opening: TextRun, text: str) -> Iterator[tuple[TextRun, str]]:
    """Give each $$formula$$ a line of its own, with the punctuation that follows it."""
    start = 0
    for token in _TOKEN.finditer(text):
        if _is_display(token[0]):
            yield opening, text[start : token.start()]
            opening, start = TextRun("paragraph"), len(text) - len(text[token.end() :].lstrip(".,;:?!"))
            yield TextRun("display"), text[token.start() : start]
    yield opening, text[start:]


def _is_display(token: str) -> bool:
    return token.startswith("$$") and token != "$$"


def _sentences(text: str, report: _Report) -> list[Sentence]:
    sentences: list[list[TextRun]] = [[]]
    text, start = " ".join(text.split()) + " ", 0
    for token in [*_TOKEN.finditer(text), None]:
        parts = _SENTENCE_END.split(text[start : token and token.start()] + "X" * bool(token))
        parts[-1] = parts[-1][: -1 if token else None]  # the X stood for the token, which may open a sentence
        sentences[-1].append(TextRun("words", parts[0]))
        sentences += [[TextRun("words", part)] for part in parts[1:]]
        if token:
            try:
                sentences[-1].append(_piece(token[0]))
            except ValueError as error:
                report(str(error))
            start = token.end()
    return [tuple(piece for piece in sentence if piece.text) for sentence in sentences]


def _piece(token: str) -> TextRun:
    if len(token) == 1 or token == "$$":
        raise ValueError(f"a {token} has no partner" + f" (write \\{token} for the sign itself)" * (token != "$$"))
    if token.startswith("\\"):
        return TextRun("words", token[1])
    if token.startswith("*"):
        return TextRun("term", token[2:-2])
    if token.startswith("$"):
        if faults := "; ".join(faults_of(latex := token.strip("$").strip())):
            raise ValueError(faults)
        return TextRun("formula", "\\displaystyle " * _is_display(token) + latex)
    if quantity(name := token[1:-1].strip()).is_fact:
        raise ValueError(f"{name} is a fact for tasks, and no number to quote")
    return TextRun("quantity", name)


def paragraphs_of(runs: Iterable[TextRun]) -> list[list[TextRun]]:
    """A list item or a displayed formula keeps the run that opens it. A paragraph with no words is left out."""
    paragraphs: list[list[TextRun]] = [[]]
    for run in runs:
        if run.kind in _OPENINGS:
            paragraphs.append([])
        if run.kind != "paragraph":
            paragraphs[-1].append(run)
    return [each for each in paragraphs if any(run.kind not in _OPENINGS for run in each)]


def texts_of(kind: str, *proses: Prose) -> list[str]:
    pieces = (piece for prose in proses for sentence in prose for piece in sentence)
    return list(dict.fromkeys(piece.text for piece in pieces if piece.kind == kind))


def values_of(names: Iterable[str], facts: SceneFacts) -> Values:
    def value(name: str) -> str | None:
        try:
            is_typed = name.removeprefix("start:") in ("epsilon", "delta")
            return (all_digits if is_typed else written)(quantity(name).value(facts))
        except Unsupported:
            return None

    return {name: value(name) for name in names}


def filled(prose: Prose, values: Values) -> list[TextRun]:
    """Put in the numbers. A sentence with a number that the scene lacks is left out."""

    def fill(piece: TextRun) -> TextRun:
        return TextRun("words", values.get(piece.text) or "…") if piece.kind == "quantity" else piece

    complete = (
        each for each in prose if all(values.get(name, "") is not None for name in texts_of("quantity", (each,)))
    )
    return [fill(piece) for sentence in complete for piece in sentence]


def quoting_start(text: str) -> str:
    """Return the text with each quantity taken from the scene that its step began with."""
    return _TOKEN.sub(lambda token: re.sub(r"^\{\s*(?=[^{}]*\}$)", "{start:", token[0]), text)
