from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

from pacgui import Sample, hypothesis_class
from pacgui.classes.solvers.base import Sites
from pacgui.classes.solvers.exact.coordinates import exact_coordinates
from pacgui.classes.solvers.polynomials.monomials import Lift
from pacgui.classes.solvers.polynomials.separation import InfeasibleSubsystem, separate
from pacgui.classes.solvers.polynomials.solver import PolynomialSolver
from pacgui.geometry.monomials import up_to_degree
from pacgui.work import FRAME_WORK, UNLIMITED_WORK, Budget, Stop
from tests.classes.oracles.polynomial import realizable
from tests.classes.solvers.layouts import LAYOUTS, sites_in
from tests.classes.solvers.polygon_cases import check_against_labelings, in_disk, planted, proven, split

CONICS = hypothesis_class("polynomial", degree=2)


def monomials(points, degree):
    x, y = 2 * points.T - 1
    return np.column_stack([x**i * y**j for i in range(degree + 1) for j in range(degree + 1 - i)])


def heaviest_curve(points, weights, degree=2):
    """Try the curve through each p − 1 points, which may then fall on either side. Needs general position."""
    rows = monomials(points, degree)
    subsets = np.array(list(combinations(range(len(points)), rows.shape[1] - 1)))
    signs = np.sign(np.linalg.qr(rows[subsets].swapaxes(1, 2), "complete")[0][:, :, -1] @ rows.T)
    np.put_along_axis(signs, subsets, 0, axis=1)
    free = np.maximum(weights, 0)[subsets].sum(axis=1)
    return max(((signs > 0) @ weights + free).max(), ((signs < 0) @ weights + free).max())


def hardest_labels(points, degree, rng):
    """Return the signs of a linear dependency among the points' monomials, which no polynomial of the degree has."""
    rows = monomials(points, degree)
    dependencies = np.linalg.svd(rows.T)[2][rows.shape[1] :]
    return np.sign(rng.normal(size=len(dependencies)) @ dependencies).astype(np.int64)


@pytest.mark.parametrize(("degree", "count"), [(3, 16), (4, 20)])
def test_cubics_and_quartics_agree_with_brute_force_where_mistakes_are_unavoidable(degree, count):
    rng = np.random.default_rng(degree)
    for _ in range(3):
        points = rng.random((count, 2))
        labels = hardest_labels(points, degree, rng)
        fit = hypothesis_class("polynomial", degree=degree).erm(Sample(points, labels))
        assert fit.exact
        assert fit.mistakes == (labels > 0).sum() - heaviest_curve(points, labels, degree) > 0
    sites = Sites.of(points)
    weights = sites.merged(labels * rng.integers(1, 100, count))
    assert proven(PolynomialSolver(up_to_degree(degree)), sites, weights) == heaviest_curve(
        sites.points, weights, degree
    )


@pytest.mark.parametrize("degree", [2, 3, 4])
@pytest.mark.parametrize("layout", [name for name in LAYOUTS if "tiny" not in name])
def test_search_agrees_with_the_list_of_labelings(layout, degree):
    check_against_labelings(PolynomialSolver(up_to_degree(degree)), layout, 13)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_polynomial_fits_an_infeasible_subsystem(layout):
    rng = np.random.default_rng(4)
    sites = sites_in(layout, rng, 40)
    lift, weights = (
        Lift(sites.points, exact_coordinates(sites.points), up_to_degree(2)),
        rng.choice([-1, 1], len(sites)),
    )
    found = separate(lift, np.arange(len(sites)), weights, Budget.of(UNLIMITED_WORK))
    assert isinstance(found, InfeasibleSubsystem)
    assert not realizable(*split(sites.points[found.sites], weights[found.sites] > 0))


@pytest.mark.parametrize("seed", range(3))
def test_search_agrees_with_every_conic_through_five_points(seed):
    rng = np.random.default_rng(seed)
    sites = Sites.of(rng.random((23, 2)))
    for weights in (rng.choice([-1, 1], 23), rng.integers(-100, 100, 23)):
        assert proven(PolynomialSolver(up_to_degree(2)), sites, weights) == heaviest_curve(sites.points, weights)


@pytest.mark.parametrize(("degree", "count", "labelings"), [(2, 6, 64), (2, 7, 126), (2, 8, 240), (4, 16, 2**16 - 2)])
def test_general_position_has_covers_count(degree, count, labelings):
    sites = sites_in("five digits", np.random.default_rng(0), count)
    assert PolynomialSolver(up_to_degree(degree)).count_labelings(sites, Stop()) == labelings


@pytest.mark.parametrize(("degree", "labelings"), [(1, 14), (2, 44), (3, 84)])
def test_points_in_line_have_the_labelings_of_one_variable(degree, labelings):
    sites = Sites.of(np.arange(7.0)[:, None] * (1, 3) / 10)
    assert PolynomialSolver(up_to_degree(degree)).count_labelings(sites, Stop()) == labelings


@pytest.mark.parametrize("degree", [2, 3, 4])
@pytest.mark.parametrize("layout", ["five digits", "tenths", "offset", "unequal axes", "ring", "cluster and outlier"])
def test_separable_samples_are_solved_without_any_budget(layout, degree):
    points = LAYOUTS[layout](np.random.default_rng(5), 2000)
    labels = np.ones(2000, dtype=int)
    for cut in range(degree):  # a product of lines parallel to the axes
        values = points[:, cut % 2]
        labels *= np.where(values > np.quantile(values, (cut + 1) / (degree + 1)), 1, -1)
    assert hypothesis_class("polynomial", degree=degree).erm(Sample(points, labels), budget=0).mistakes == 0


def test_the_last_digit_decides_whether_a_conic_separates():
    """Alternate labels on a line take three sign changes, unless one point is off it."""
    for height, mistakes in ((0.6, 1), (0.6000000000000001, 0)):
        fit = CONICS.erm(Sample([(0, 0), (0.1, 0.3), (0.2, height), (0.3, 0.9)], [1, -1, 1, -1]))
        assert (fit.mistakes, fit.exact) == (mistakes, True)


@pytest.mark.parametrize("degree", [2, 3, 4])
def test_a_lecture_sized_sample_is_proven_within_a_frame(degree):
    for seed in range(5):
        sample, flipped = planted(in_disk, 40, 0.1, seed)
        fit = hypothesis_class("polynomial", degree=degree).erm(sample, budget=FRAME_WORK)
        assert fit.exact
        assert fit.mistakes <= flipped


def test_a_fit_is_no_worse_than_the_best_circle_or_half_plane():
    for seed in range(4):
        sample, _ = planted(in_disk, 150, 0.35, seed)
        simpler = min(hypothesis_class(name).erm(sample).mistakes for name in ("circle", "half-plane"))
        assert CONICS.erm(sample, budget=2 * FRAME_WORK).mistakes <= simpler


def test_a_large_sample_gets_a_good_fit_at_once_and_close_bounds_with_more_work():
    sample, flipped = planted(in_disk, 5000, 0.1)
    at_once, later = (CONICS.erm(sample, budget=work) for work in (0, 20 * FRAME_WORK))
    assert later.mistakes <= at_once.mistakes < 1.15 * flipped
    assert 0.6 * flipped < later.unavoidable <= flipped


@pytest.mark.parametrize("layout", LAYOUTS)
def test_float_monomials_are_within_their_error_bound(layout):
    sites = sites_in(layout, np.random.default_rng(6), 30)
    lift = Lift(sites.points, exact_coordinates(sites.points), up_to_degree(4))
    for row, floats, point in zip(lift.rows(range(len(sites))), lift.monomials.T, lift.scaled, strict=True):
        multiple = Fraction(1 / max(1.0, *np.abs(point))) ** 4
        for entry, size, estimate in zip(row, lift._sizes, floats, strict=True):
            assert abs(Fraction(estimate) - multiple * Fraction(entry, size)) <= lift.error


def test_a_cubic_is_no_worse_than_the_best_conic():
    sample, _ = planted(in_disk, 200, 0.1)
    cubic = hypothesis_class("polynomial", degree=3).erm(sample, budget=8 * FRAME_WORK)
    assert cubic.mistakes <= CONICS.erm(sample).mistakes
