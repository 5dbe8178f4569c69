"""Several classes on one sample: their best fits, and their Rademacher complexities."""

import math
from collections.abc import Iterator, Sequence

from pacgui.classes.base import Fit, HypothesisClass
from pacgui.geometry.points import Points
from pacgui.sample import Sample
from pacgui.theory.rademacher import Complexity, estimates
from pacgui.work import DEFAULT_WORK, EXPERIMENT_WORK, FRAME_WORK, Stop

COMPARISON_DRAWS = 40


def fit_classes(
    classes: Sequence[HypothesisClass], sample: Sample, stop: Stop | None = None
) -> Iterator[dict[HypothesisClass, Fit]]:
    """Yield a quick fit in every class, and then better ones for the classes that need more work."""
    fits: dict[HypothesisClass, Fit] = {}
    for budget in (FRAME_WORK, DEFAULT_WORK):
        for each in classes:
            if each not in fits or not fits[each].is_final:
                fits[each] = each.erm(sample, budget=budget, stop=stop)
                if len(fits) == len(classes):
                    yield dict(fits)


def best_learnable(fits: dict[HypothesisClass, Fit]) -> tuple[HypothesisClass, bool]:
    """Return the class of finite VC dimension with the fewest mistakes, and whether that is proven.

    Among equals, the least VC dimension wins.
    """
    learnable = [each for each in fits if math.isfinite(each.vc_dimension)]
    best = min(learnable, key=lambda each: (fits[each].mistakes, each.vc_dimension))
    return best, all(fits[each].unavoidable >= fits[best].mistakes for each in learnable)


def is_simplest(chosen: HypothesisClass, fits: dict[HypothesisClass, Fit]) -> bool:
    """Whether it is proven that every class of lower VC dimension makes more mistakes."""
    simpler = [each for each in fits if each.vc_dimension < chosen.vc_dimension]
    return all(fits[each].unavoidable > fits[chosen].mistakes for each in simpler)


def rough_complexities(
    classes: Sequence[HypothesisClass], points: Points, seed: int, absolute: bool = False, stop: Stop | None = None
) -> Iterator[tuple[HypothesisClass, Complexity]]:
    """Yield each class in turn, with estimates of its R_S from up to `COMPARISON_DRAWS` quick draws."""
    for each in classes:
        work = EXPERIMENT_WORK / 2 / len(classes)
        run = estimates(
            each, points, COMPARISON_DRAWS, seed, absolute=absolute, budget=FRAME_WORK, stop=stop, work=work
        )
        yield from ((each, estimate) for estimate in run)
