"""Lesson format 1, and its migration.

Its `show` named controls by their labels. These are the labels as they were then, in the order in which they were
matched. They never change.
"""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import msgspec

from pacgui.files.scene_file import SavedScene
from pacgui.lessons.prose import quoting_start
from pacgui.lessons.recipes import Changes, Recipe
from pacgui.lessons.records import Record, StepRecord, TaskRecord, Title, Words
from pacgui.scene import Scene
from pacgui.view import Lock

_Labels: TypeAlias = dict[str, tuple[str, ...]]
OWN_HYPOTHESIS = "Your own hypothesis"  # the one label that changes the scene, and not the view

_BOUNDS = {  # the title, and the calculator's group
    "finite-realizable": ("Finite, realizable", "finite"),
    "finite-one-sided": ("Finite, one-sided", "finite"),
    "finite-uniform": ("Finite, uniform", "finite"),
    "finite-agnostic": ("Finite, agnostic", "finite"),
    "finite-agnostic-direct": ("Finite, direct", "finite"),
    "rectangle-strips": ("Four strips", "other"),
    "threshold-tightest": ("Tightest threshold", "other"),
    "vc-realizable": ("VC, realizable", "vc"),
    "vc-inequality": ("VC inequality", "vc"),
    "vc": ("VC dimension", "vc"),
    "growth": ("Growth function", "vc"),
    "vc-excess": ("VC, agnostic", "vc"),
    "rademacher": ("Rademacher", "other"),
    "srm": ("SRM", "other"),
    "mdl": ("MDL", "other"),
    "test-set": ("Test set", "other"),
    "lower-realizable": ("Lower, realizable", "vc"),
    "lower-agnostic": ("Lower, agnostic", "vc"),
}


def _row(name: str) -> tuple[str, ...]:
    return f"bound={name}", f"opened={name}", f"group={_BOUNDS[name][1]}"


LABELS: dict[str, _Labels] = {  # a # stands for any number
    "hypothesis-space": {
        "Version space on the canvas": ("version_space=true",),
        OWN_HYPOTHESIS: (),
        "Slice in place of the cloud": ("slice=true",),
        "Color by empirical risk": ("color=empirical",),
        "Color by true risk (needs a visible world)": ("color=true",),
        "Color by gap between the risks (needs a visible world)": ("color=gap",),
    },
    "shattering": {
        "All (#)": ("filter=all",),
        "Realizable (#)": ("filter=possible",),
        "Impossible (#)": ("filter=impossible",),
        "Show on the canvas": ("on_canvas=true",),
    },
    "bounds": {
        "Calculator": ("calculator-inputs", "calculator"),
        **dict.fromkeys(("Bounds that do not apply", "Show # more", "Hide #"), ("more=true",)),
        **{title: _row(name) for name, (title, _) in _BOUNDS.items()},
        "m": ("unknown=m",),
        "ε": ("unknown=epsilon",),
        "δ": ("unknown=delta",),
    },
    "trials": {
        "risk, or excess if L* > 0": ("measure=auto",),
        "true risk": ("measure=risk",),
        "excess risk": ("measure=excess",),
        "gap": ("measure=gap",),
        "|gap|": ("measure=|gap|",),
        **dict.fromkeys(("Worst ERM", "Break ties by the worst true risk"), ("worst=true",)),
        "More": (),  # the large form has what it unfolded
    },
    "learning-curves": {"More": ()},
    "rademacher": {
        **{f"{count:,} draws": (f"draws={count}",) for count in (200, 1000, 10_000)},
        **dict.fromkeys(("Absolute value", "Absolute-value convention"), ("absolute=true",)),
    },
    "symmetrization": {f"{count:,} trials": (f"trials={count}",) for count in (100, 500, 2000)},
    "srm": {
        "Unions of k intervals": ("family=intervals",),
        "Polynomials in x, by degree": ("family=polynomial-1d",),
        "A menu of shapes": ("family=shapes",),
        "Polynomials in x and y, by degree": ("family=polynomial",),
    },
    "no-free-lunch": {
        "Copy the nearest": ("learner=nearest",),
        "Contradict the nearest": ("learner=contrary",),
        "Follow the majority": ("learner=majority",),
        "Always guess −": ("learner=negative",),
        "Always guess +": ("learner=positive",),
        "Toss a coin": ("learner=coin",),
        "Find a target that defeats it": ("hard_target=true",),
    },
}


def _page(words: str, d: float) -> str | None:
    """A tab of Shattering went by any part of its name. Numbers that do not suit the class are passed over."""
    lower, upper = ("Why d = ∞", "") if math.isinf(d) else (f"Why d ≥ {d:.0f}", f"Why d < {d + 1:.0f}")
    tabs = [("Labelings", "gallery"), (lower, "lower-bound"), (upper, "upper-bound"), ("Growth", "growth")]
    general = [("Why d ≥ #", "lower-bound"), ("Why d = ∞", "lower-bound"), ("Why d < #", "upper-bound")]
    pages = [page for name, page in tabs if words in name] + [page for name, page in general if _any(words) in name]
    return pages[0] if pages else None


def _any(words: str) -> str:
    return re.sub(r"\d[\d,]*", "#", words)


def migrated(panel: str | None, words: str, d: float = math.inf) -> tuple[str, ...]:
    """Return the stable names for an entry of `show`, for a class of VC dimension d. Any other entry stays as it is."""
    if panel == "shattering" and (page := _page(words, d)):
        return (f"page={page}",)
    if panel == "bounds" and words in _BOUNDS:
        return _row(words)
    labels = {**LABELS.get(panel, {}), "Enlarge": ()}.items() if panel else ()
    return next(
        (names for label, names in labels if label.startswith(_any(words) if "#" in label else words)), (words,)
    )


class _Task(Record, frozen=True):
    require: Annotated[tuple[str, ...], msgspec.Meta(min_length=1, max_length=10)]
    may_change: frozenset[Lock] = frozenset()
    done: Words = ""


class _Step(Record, frozen=True):
    title: Title
    text: Words
    do: Words = ""
    scene: Recipe = Recipe()
    panel: str | None = None
    show: tuple[Title, ...] = ()
    task: _Task | None = None


class Migration:
    """Takes a lesson's steps in order, since what a label means can depend on a class that is carried over."""

    def __init__(self, folder: Path, read: Callable[[Path], SavedScene]) -> None:
        self._folder, self._read = folder, read
        self._scene = Scene()  # only its class counts

    def step(self, fields: dict[str, Any]) -> tuple[StepRecord, bool]:
        """Return the step in today's format, and whether it gives the student a hypothesis of their own."""
        try:
            old = msgspec.convert(fields, _Step)
        except msgspec.ValidationError as error:
            if fields.keys() & {"why", "layout", "may_change", "highlight"} or "`$.task`" in str(error):
                raise ValueError(f"{error}. For the newer keys, begin the file with format = 2") from None
            raise
        with suppress(ValueError, OSError):  # a faulty scene is named when the step is read
            source = old.scene.source(self._folder, self._read)
            choice = Changes(class_name=old.scene.class_name, options=old.scene.options)
            H = (source.scene if source else self._scene).hypothesis_class
            self._scene = choice.applied_to(Scene(hypothesis_class=H))
        d, task = self._scene.hypothesis_class.vc_dimension, old.task
        record = StepRecord(
            old.title,
            quoting_start(old.text),
            do=quoting_start(old.do),
            scene=old.scene,
            layout="window",
            panel=old.panel,
            show=tuple(name for words in old.show for name in migrated(old.panel, words, d)),
            may_change=task.may_change if task else None,
            task=TaskRecord(task.require, done=quoting_start(task.done)) if task else None,
        )
        return record, old.panel == "hypothesis-space" and any(OWN_HYPOTHESIS.startswith(each) for each in old.show)
