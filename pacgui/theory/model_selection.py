"""Choosing a class from a family that was fixed before the sample: by ERM, by SRM, and by hold-out validation.

SRM picks the least L_S + ε_k, where ε_k is the growth bound for class k at confidence 6δ/(π²k²). These terms add up to
δ, so the bound holds in all the classes at once, and hence for the one that is picked.
"""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

import numpy as np

from pacgui.classes import hypothesis_class
from pacgui.classes.base import Fit, HypothesisClass
from pacgui.geometry.points import Mask
from pacgui.parallel import in_batches
from pacgui.sample import Sample
from pacgui.theory.bounds import error_bound
from pacgui.work import DEFAULT_WORK, Stop

SelectionRule: TypeAlias = Literal["ERM", "SRM", "hold-out"]
HELD_OUT_FRACTION = 0.25


@dataclass(frozen=True)
class Family:
    title: str
    classes: tuple[HypothesisClass, ...]
    option: str | None = None  # the one that counts 1, 2, … through a nested family

    @classmethod
    def nested(cls, title: str, name: str, option: str, most: int) -> "Family":
        return cls(title, tuple(hypothesis_class(name, **{option: value}) for value in range(1, most + 1)), option)

    @property
    def on_line(self) -> bool:
        return self.classes[0].on_line


# In order of VC dimension. SRM needs a uniform bound in every class, so none has d = ∞.
_SHAPES = ("centered-circle", "stump", "half-plane", "circle", "rectangle", "polynomial", "triangle")
FAMILIES = {
    "intervals": Family.nested("Unions of k intervals", "intervals", "k", 25),
    "polynomial-1d": Family.nested("Polynomials in x, by degree", "polynomial-1d", "degree", 40),
    "shapes": Family("A menu of shapes", tuple(map(hypothesis_class, _SHAPES))),
    "polynomial": Family.nested("Polynomials in x and y, by degree", "polynomial", "degree", 4),
}


@dataclass(frozen=True)
class Candidate:
    hypothesis_class: HypothesisClass
    fit: Fit  # to the whole sample
    penalty: float
    validation_risk: float  # on the held-out points, of a fit to the others

    @property
    def bound(self) -> float:
        return self.fit.empirical_risk + self.penalty


@dataclass(frozen=True)
class Selection:
    family: Family
    candidates: tuple[Candidate, ...]

    @property
    def exact(self) -> bool:
        """Whether every fit to the whole sample is proven best. The bounds hold either way."""
        return all(each.fit.exact for each in self.candidates)

    @property
    def picks(self) -> dict[SelectionRule, int]:
        """The index of the class that each rule picks: of equals, the first."""
        scores = np.array([(each.fit.mistakes, each.bound, each.validation_risk) for each in self.candidates])
        erm, srm, hold_out = scores.argmin(axis=0).tolist()
        return {"ERM": erm, "SRM": srm, "hold-out": hold_out}


def fit_family(family: Family, sample: Sample, budget: float = DEFAULT_WORK, stop: Stop | None = None) -> list[Fit]:
    """Return the best fit in each class. `budget` is the work allowed for one."""
    classes = family.classes
    if family.option and (fits := classes[-1].nested_erm(sample)) is not None:
        return fits

    def fit_some(batch: range, stop: Stop) -> list[Fit]:
        return [classes[index].erm(sample, budget=budget, stop=stop) for index in batch]

    fits = [fit for some in in_batches(fit_some, range(len(classes)), stop or Stop()) for fit in some]
    for index in range(1, len(fits) if family.option else 0):
        smaller, fit = fits[index - 1 : index + 1]
        if smaller.mistakes < fit.mistakes:  # a search ran out of work, and the smaller class's fit is a member too
            fits[index] = replace(smaller, unavoidable=fit.unavoidable, is_final=fit.is_final)
    return fits


def held_out_rows(sample: Sample, seed: int) -> Mask:
    return sample.random_rows(max(1, round(HELD_OUT_FRACTION * len(sample))), seed)


def select(
    family: Family,
    sample: Sample,
    delta: float = 0.05,
    seed: int = 1,
    *,
    budget: float = DEFAULT_WORK,
    stop: Stop | None = None,
) -> Selection:
    """Fit every class of a family, and score it for each rule. `seed` chooses the held-out quarter."""
    if len(sample) < 2:
        raise ValueError(f"choosing a class needs at least 2 points, not {len(sample)}")
    stop = stop or Stop()
    held = held_out_rows(sample, seed)
    validation = sample.subset(held)
    fits, training_fits = (fit_family(family, part, budget, stop) for part in (sample, sample.subset(~held)))
    candidates = []
    for rank, (H, fit, trained) in enumerate(zip(family.classes, fits, training_fits, strict=True), start=1):
        stop.check()
        penalty = error_bound("srm", len(sample), delta, hypothesis_class=H, rank=rank)
        wrong = validation.mistakes_of(trained.hypothesis)
        candidates.append(Candidate(H, fit, penalty, float(wrong.mean())))
    return Selection(family, tuple(candidates))
