"""The sentences that are said about bounds."""

import math
from enum import Enum

from pacgui.classes.base import HypothesisClass
from pacgui.scene import Scene
from pacgui.theory.bounds import Bound, Givens
from pacgui.theory.bounds.catalog import estimation_allowance
from pacgui.words import all_digits, counted, number


class Obstacle(Enum):
    """Why a bound does not apply. Each value is a sentence, or the template of one."""

    OUTSIDE_CLASS = "It needs a learner that always answers from this class."
    NOT_MINIMIZER = "It is proven for ERM only."
    NOT_CONSISTENT = "It needs a learner that makes no mistakes whenever some hypothesis makes none."
    INFINITE_CLASS = "It needs a finite class."
    INFINITE_VC_DIMENSION = "It needs a finite VC dimension."
    OTHER_CLASS = "It is proven for {bound.subject} only."
    OUT_OF_RANGE = "It is proven only for {bound.range_text}."
    NO_FAMILY = "It is for a family of classes; see Capacity."
    NO_CODE = "It needs a code for the hypotheses; see Capacity."
    NOT_TIGHTEST = "It needs the tightest fit."
    NOT_REALIZABLE = "This world is not realizable."
    NO_CONSISTENT_HYPOTHESIS = "No hypothesis fits all these points."
    NOT_SAMPLED = "These points were not sampled from this world."
    NO_POINTS = "There are no points yet."
    TOO_FEW_POINTS = "It needs m ≥ d = {H.vc_dimension:.0f}."
    NO_FIT = "It waits for the fit."
    FIT_HAS_MISTAKES = "It needs a fit with no mistakes."
    UNPROVEN_FIT = "This fit is not proven to be an ERM."
    NO_COMPLEXITY = "It needs an estimate of the Rademacher complexity."
    ABSOLUTE_COMPLEXITY = "It needs the complexity without absolute values."
    UNPROVEN_DRAWS = "Some fits to random signs are unproven."
    NO_TEST_SET = "It needs a test set."
    TEST_SET_OVERLAPS = "The sample matches {shared}, exactly or after rounding, which is too many for chance."
    ROWS_MULTIPLIED = "Every point is repeated, as if the table had been pasted twice, so the test points are not new."
    SPLIT_NOT_RANDOM = "This saved split was not random. Remove the test set and split again."

    def sentence(self, bound: Bound, H: HypothesisClass) -> str:
        return self.value.format(bound=bound, H=H)


def confidence(delta: float) -> str:
    """Return "95% of samples", but never 100%."""
    amount = f"{number(100 * (1 - delta), 12)}%" if delta >= 1e-9 else f"all but a share {all_digits(delta)}"
    return f"{amount} of samples"


def learnability(H: HypothesisClass) -> str:
    if H.size is not None:
        return f"PAC learnable, because the class is finite: N = {H.size:,}."
    if math.isfinite(H.vc_dimension):
        return f"PAC learnable, because the VC dimension is finite: d = {number(H.vc_dimension)}."
    return "Not PAC learnable, because the VC dimension is infinite."


def caption(scene: Scene) -> str:
    """Return the conditions under which every bound holds."""
    if scene.is_foreign_to_world:
        return f"{Obstacle.NOT_SAMPLED.value} No bound holds for them: press Draw for a new sample."
    holds = f"Each bound holds for {confidence(scene.delta)}, for a class, m and δ fixed before drawing"
    if not scene.is_sampled:
        return f"{holds}, if these points were drawn i.i.d."
    is_test_imported = scene.test and not scene.test_is_split
    return f"{holds}, if the test points were drawn i.i.d. from this world too." if is_test_imported else f"{holds}."


def no_size_headline(scene: Scene) -> str:
    if not scene.facts.is_in_class:
        return "This learner may answer from outside the class, so only a test set can bound its true risk."
    if math.isfinite(scene.hypothesis_class.vc_dimension):
        return f"ε = {all_digits(scene.epsilon)} takes more than 10³⁰ points; you have {len(scene.sample):,}."
    return f"No number of points is enough for every world; you have {len(scene.sample):,}."


def risk_headline(scene: Scene, bound: Bound, size: int, assumes_realizable: bool) -> tuple[str, str]:
    world = "If the world is realizable" if assumes_realizable else "In this realizable world"
    return f"{world}, {_enough(scene, size)}", f"That is the bound “{bound.title}”, which needs L* = 0."


def gap_headline(scene: Scene, bound: Bound, size: int, realizable_size: int | None) -> tuple[str, str]:
    """Where only these points rule realizability out, say what size a realizable world would need."""
    source = f"That is the bound “{bound.title}”"
    if realizable_size and not scene.visible_world:
        source += f"; a realizable world would take {realizable_size:,}"
    return f"In any world, {_enough(scene, size, 'a gap within ')}", f"{source}."


def _enough(scene: Scene, size: int, quantity: str = "") -> str:
    goal = f"{quantity}ε = {all_digits(scene.epsilon)}, δ = {all_digits(scene.delta)}"
    return f"{counted(size, 'point')} {'is' if size == 1 else 'are'} enough for {goal}; you have {len(scene.sample):,}."


def numbers(bound: Bound, m: int | None, scene: Scene, givens: Givens, left_out: int = 0) -> str:
    """Return the numbers that are put into the formula."""
    parts = [] if m is None else [f"m = {m:,}"]
    if "class_size" in bound.reads:
        parts.append(f"N = {givens.class_size:,}")
    if bound.growth_at and m:
        points = bound.growth_at * m
        growth = givens.growth(points)
        parts.append(f"ln Π({points:,}) {'=' if growth.is_exact else '≤'} {number(growth.log)} ({growth.basis})")
    elif "vc_dimension" in bound.reads:
        parts.append(f"d = {number(givens['vc_dimension'])}")
    if givens.mistakes is not None:
        parts.append(f"{counted(givens.mistakes, 'mistake')} on the test set")
    if givens.complexity is not None and m:
        parts.append(f"complexity {number(givens.complexity)}")
        if givens.draws:
            added = estimation_allowance(m, givens.draws, -math.log(scene.delta))
            parts[-1] += f" + {number(added)} for estimating it from {givens.draws:,} draws, at a tenth of δ"
    parts.append(f"δ = {all_digits(scene.delta)}")
    if not bound.reads_sample:
        parts.append(f"ε = {all_digits(scene.epsilon)}")
    if left_out:
        parts.append(f"but without {counted(left_out, 'test point')} that the sample has too")
    return ", ".join(parts)
