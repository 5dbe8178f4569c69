import math
from fractions import Fraction

import numpy as np
import pytest

from pacgui.classes import hypothesis_class
from pacgui.geometry.regions import Disk, HalfPlane, Intervals, PointSet, Polynomial, Rectangle, Sine
from pacgui.work import Stop, Stopped
from pacgui.worlds import Atom, Atoms, Gaussian, Mixture, UniformBox, UniformInterval, World
from pacgui.worlds.risk import class_risks, member, member_boxes, rectangle_risks, round_risk, true_risk, true_risks
from pacgui.worlds.stand_in import stand_in
from tests.worlds.cases import HYPOTHESES, LAWS, TARGETS, WORLDS, fractions, labeled_by, polygon, predictions, simulate


@pytest.mark.parametrize("name", WORLDS)
def test_risks_agree_with_an_independent_simulation(name):
    world, count = WORLDS[name], 20_000
    points, labels = simulate(world, count, np.random.default_rng(5))
    for hypothesis, batched in zip(HYPOTHESES, true_risks(world, HYPOTHESES), strict=True):
        risk = true_risk(world, hypothesis)
        along_the_line = world.on_line and hypothesis == HalfPlane(*fractions(0, 1, 0))
        said = 1 if along_the_line else predictions(hypothesis, points)
        spread = math.sqrt(risk.value * (1 - risk.value) / count)
        assert abs(np.mean(said != labels) - risk.value) <= 4.5 * spread + 1e-6, hypothesis
        assert risk.error < (1e-4 if isinstance(hypothesis, Sine) else 1e-5)  # each of its stripes claims 1e-6
        assert batched == pytest.approx(risk.value, abs=1e-11 + risk.error)


@pytest.mark.parametrize("law", ["box", "round", "slanted"])
@pytest.mark.parametrize("target", ["half-plane", "disk", "rectangle", "triangle"])
def test_integration_agrees_with_closed_forms_within_its_stated_error(law, target):
    world, rng = labeled_by(LAWS[law], TARGETS[target]), np.random.default_rng(1)
    for x, y, size in rng.uniform((0, 0, -3), (1, 1, 0), (4, 3)).round(3):
        disk = Disk(*fractions(x, y, 10**size))
        for shape in (disk, HalfPlane(*fractions(x, y - 0.5, size / 9))):
            integrated = true_risk(world, Polynomial.from_terms(2, shape.terms))
            assert not integrated.exact
            assert integrated.value == pytest.approx(true_risk(world, shape).value, abs=integrated.error / 10)


def test_integration_steps_over_no_thin_band_or_small_oval():
    world = labeled_by(UniformBox(), Intervals(()))
    band = Polynomial(2, fractions(-0.3101 * 0.3103, 0.6204, 0, -1, 0, 0))
    assert true_risk(world, band).value == pytest.approx(0.0002, abs=1e-8)
    first, second = Disk(*fractions(0.317, 0.4, 1e-5)), Disk(*fractions(0.771, 0.6, 4e-5))
    product = {}
    for (i, j), a in first.terms.items():
        for (k, n), b in second.terms.items():
            product[i + k, j + n] = product.get((i + k, j + n), 0) - a * b
    assert true_risk(world, Polynomial.from_terms(4, product)).value == pytest.approx(math.pi * 5e-5, abs=1e-8)


def test_closed_forms():
    square = labeled_by(UniformBox(), Disk(*fractions(0.4, 0.5, 0.04)))
    lens = 2 * 0.04 * math.pi / 3 - 0.04 * math.sqrt(3) / 2
    risk = true_risk(square, Disk(*fractions(0.6, 0.5, 0.04)))
    assert risk.exact
    assert risk.value == pytest.approx(2 * (0.04 * math.pi - lens), abs=1e-12)
    slanted = World(Mixture((Gaussian(0, 0, 2, 3, 0.5, label=-1),)))
    assert true_risk(slanted, Rectangle(0, 1e9, 0, 1e9)).value == pytest.approx(1 / 3, abs=1e-12)
    round_cloud = World(Mixture((Gaussian(0, 0, label=-1),)))
    assert true_risk(round_cloud, Disk(*fractions(0, 0, 2))).value == pytest.approx(1 - 1 / math.e, abs=1e-12)


def test_risk_counts_mass_outside_the_canvas_and_label_noise():
    world = labeled_by(UniformBox(0, 10, 0, 10), Rectangle(0, 10, 0, 5), noise=0.2)
    assert true_risk(world, Rectangle(0, 1, 0, 1)).value == 0.494  # 0.2 + 0.6 × 0.49


def test_the_memorizer_errs_on_every_positive_point_of_an_atomless_law():
    world = labeled_by(UniformBox(), Rectangle(0.25, 0.75, 0.25, 0.75))
    assert true_risk(world, PointSet(((0.5, 0.5), (0.3, 0.4)))).value == 0.25


@pytest.mark.parametrize("offset", [0, 123_456])
def test_neither_neighbor_on_the_grid_is_bad(offset):
    below, target, above = (float(offset + Fraction(hundredths, 100)) for hundredths in (19, 20, 21))
    for law in (UniformInterval(offset, offset + 1), UniformBox(offset, offset + 1)):
        world = labeled_by(law, Intervals((target,)))
        neighbors = [Intervals((below,)), Intervals((above,))]
        assert true_risks(world, neighbors).tolist() == [0.01, 0.01]
        assert [true_risk(world, neighbor).value for neighbor in neighbors] == [0.01, 0.01]


def test_ties_in_a_class_among_atoms_and_in_differences():
    world = labeled_by(UniformInterval(), Intervals((0.2,)))
    risks = class_risks(world, hypothesis_class("grid-threshold", step=0.01, count=100))
    assert (risks > 0.01).sum() == 97
    atoms = World(Atoms((Atom(0, 0, 0.1), Atom(1, 0, 0.2), Atom(2, 0, 0.7))))
    assert true_risk(atoms, Intervals((2.0,))).value == true_risks(atoms, [Intervals((2.0,))])[0] == 0.3
    assert true_risk(labeled_by(UniformBox(), Intervals(())), polygon((0, 0), (0.2, 0), (0.7, 0.1))).value == 0.01
    assert round_risk(0.2 - 0.19) == 0.01


@pytest.mark.parametrize("name", ["box-disk", "box-rectangle", "slanted", "interval-disk", "bells", "atoms"])
def test_a_finite_class_is_measured_as_its_members_are(name):
    for finite in (hypothesis_class("grid-rectangle", step=0.25, count=3), hypothesis_class("grid-threshold")):
        members = [member(box) for box in member_boxes(finite)]
        assert len(set(members)) == finite.size
        each = [true_risk(WORLDS[name], hypothesis).value for hypothesis in members]
        assert class_risks(WORLDS[name], finite) == pytest.approx(each, abs=1e-11)


def test_an_inverted_box_is_the_empty_set():
    world = labeled_by(UniformBox(), Rectangle(0.25, 0.75, 0.25, 0.75))
    assert rectangle_risks(world, [(np.inf, -np.inf, np.inf, -np.inf), (0.25, 0.75, 0.25, 0.5)]).tolist() == [
        0.25,
        0.125,
    ]


def test_listing_refuses_infinite_and_huge_classes_and_can_be_stopped():
    with pytest.raises(ValueError, match="not a finite class"):
        class_risks(WORLDS["round"], hypothesis_class("circle"))
    with pytest.raises(ValueError, match="at most 2,000,000"):
        class_risks(WORLDS["round"], hypothesis_class("grid-rectangle", count=100))
    stop = Stop()
    stop.request()
    with pytest.raises(Stopped):
        class_risks(WORLDS["box-disk"], hypothesis_class("grid-rectangle"), stop)


@pytest.mark.parametrize("name", ["box-disk", "slanted", "round-triangle", "bells", "interval-cubic", "atoms"])
def test_the_stand_in_gives_nearly_the_true_risks(name):
    stand = stand_in(WORLDS[name])
    inside = np.array([hypothesis.contains(stand.points) for hypothesis in HYPOTHESES])
    assert stand.base - inside @ stand.weights == pytest.approx(true_risks(WORLDS[name], HYPOTHESES), abs=0.015)
