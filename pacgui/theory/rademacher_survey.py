"""One class's empirical Rademacher complexity, beside its upper bounds and the complexities of other classes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pacgui.classes import CLASSES, hypothesis_class
from pacgui.classes.base import HypothesisClass
from pacgui.geometry.points import Points
from pacgui.parallel import Memo
from pacgui.theory.comparison import rough_complexities
from pacgui.theory.rademacher import Complexity, can_try_all, estimates, rademacher
from pacgui.theory.rademacher_ladder import ComplexityBound, ladder
from pacgui.work import DEFAULT_WORK, FRAME_WORK, Stop


@dataclass(frozen=True, eq=False)
class RademacherSurvey:
    hypothesis_class: HypothesisClass
    wanted: int  # draws; once they are done, as many as were made
    drawn: Complexity
    exact: Complexity | None
    bounds: list[ComplexityBound]
    others: dict[HypothesisClass, Complexity | None]  # None until that class's turn

    @property
    def best(self) -> Complexity:
        return self.exact or self.drawn

    @property
    def by_class(self) -> dict[HypothesisClass, Complexity | None]:
        """Every class, in order of VC dimension."""
        every = {**self.others, self.hypothesis_class: self.best}
        return dict(sorted(every.items(), key=lambda pair: (pair[0].vc_dimension, pair[0].name)))

    @property
    def progress(self) -> float:
        """The share of the work that is done, counting the other classes as half of it."""
        own = self.drawn.draws / self.wanted
        started = sum(each is not None for each in self.others.values())
        return (own + started / len(self.others)) / 2 if self.others else own


def comparable_classes(H: HypothesisClass) -> list[HypothesisClass]:
    """Return the other built-in classes that read the points as `H` does: on the line, or in the plane."""
    alike = (name for name, each in CLASSES.items() if each.is_compared and each.on_line == H.on_line)
    return [hypothesis_class(name) for name in alike if name != H.name]


def survey_rademacher(
    H: HypothesisClass,
    points: Points,
    draws: int = 200,
    seed: int = 1,
    *,
    absolute: bool = False,
    with_bounds: bool = True,
    others: Sequence[HypothesisClass] = (),
    budget: float = DEFAULT_WORK,
    stop: Stop | None = None,
    work: float | None = None,
    memo: Memo | None = None,
) -> Iterator[RademacherSurvey]:
    """Yield the survey as its draws come in: first those of `H`, and then a few for each of `others`."""
    exact = rademacher(H, points, absolute=absolute, stop=stop) if can_try_all(H, points) else None
    bounds = ladder(H, points, absolute, stop) if with_bounds else []
    drawing = partial(estimates, H, points, seed=seed, absolute=absolute, exact=False, stop=stop)
    # A full draw would keep the user waiting.
    if not memo and not (quick := next(drawing(1, budget=FRAME_WORK))).proven:
        yield RademacherSurvey(H, draws, quick, exact, bounds, dict.fromkeys(others))
    for drawn in drawing(draws, budget=budget, work=work, memo=memo):
        yield (found := RademacherSurvey(H, draws, drawn, exact, bounds, dict.fromkeys(others)))
    if drawn.draws < draws:
        yield (found := replace(found, wanted=drawn.draws))
    for other, estimate in rough_complexities(others, points, seed, absolute, stop):
        yield (found := replace(found, others={**found.others, other: estimate}))
