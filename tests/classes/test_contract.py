"""What every hypothesis class must do, checked against oracles that share no code with the solvers."""

import subprocess
import sys

import numpy as np
import pytest

from pacgui import Sample
from pacgui.classes import CLASSES
from pacgui.classes.solvers.polygons import triangle_margins
from pacgui.work import UNLIMITED_WORK, Budget, Stop, Stopped
from tests.classes.cases import EVERY_CLASS, SMALL_LAYOUTS, class_id, every_mask, seeded, truth
from tests.classes.interpreting import interpreted
from tests.classes.members import is_member
from tests.classes.solvers.layouts import LAYOUTS

every_class = pytest.mark.parametrize("kind", EVERY_CLASS, ids=class_id)
WITH_OWN_KERNELS = [name for name in CLASSES if name not in ("dudley", "two-sided-threshold", "ring", "sine")]
WIDE_AND_WRAPPED = ("cocircular", "vast lattice", "tiny beside huge")


def layouts(kind):
    """Yield each layout's name, its distinct points, and their realizable labelings as rows."""
    for layout in SMALL_LAYOUTS:
        points, realizable = truth(kind, layout)
        yield layout, points, every_mask(len(points))[realizable]


def samples(kind, layout, points):
    """Yield samples on the points, each with the point that every row repeats."""
    rng, once = seeded(kind.name, layout), np.arange(len(points))
    repeated = np.concatenate([once, rng.integers(0, len(points) or 1, 2 * len(points))])
    for rows, labels in [
        (once, np.ones_like(once)),
        (once, -np.ones_like(once)),
        (np.tile(once, 2), np.repeat([1, -1], len(points))),
        *((once, rng.choice([-1, 1], len(once))) for _ in range(3)),
        *((repeated, rng.choice([-1, 1], len(repeated))) for _ in range(2)),
    ]:
        placed = points[rows]
        if kind.on_line:
            placed[:, 1] = rng.random(len(rows))
        yield Sample(placed, labels), rows


def raised_stop():
    stop = Stop()
    stop.request()
    return stop


def check_fit(kind, sample, fit, note):
    wrong = fit.hypothesis.predict(sample.points) != sample.labels
    assert fit.mistakes == wrong.sum(), note
    assert np.array_equal(fit.wrong, wrong), note
    assert is_member(kind, fit.hypothesis), (note, fit.hypothesis)


@every_class
def test_erm_makes_the_fewest_mistakes_with_the_fewest_points_inside(kind):
    for layout, points, labelings in layouts(kind):
        for sample, rows in samples(kind, layout, points):
            mistakes = (labelings[:, rows] != sample.positive).sum(axis=1)
            fewest_inside = labelings[mistakes == mistakes.min()][:, rows].sum(axis=1).min()
            for tie_rule in kind.tie_rules:
                note = layout, tie_rule, sample.points.tolist(), sample.labels.tolist()
                fit = kind.erm(sample, tie_rule=tie_rule)
                check_fit(kind, sample, fit, note)
                assert (fit.mistakes, fit.exact) == (mistakes.min(), True), note
                if tie_rule != "first":
                    assert fit.hypothesis.contains(sample.points).sum() == fewest_inside, note


@every_class
def test_the_fit_does_not_depend_on_the_order_of_the_points(kind):
    rng = seeded(kind.name)
    for layout in ("five digits", "full precision", "tenths", "line", "lattice ring"):
        sample = Sample(LAYOUTS[layout](rng, 12), rng.choice([-1, 1], 12))
        shuffled = sample.subset(rng.permutation(12))
        for tie_rule in kind.tie_rules:
            fits = [kind.erm(ordering, tie_rule=tie_rule, budget=1e7) for ordering in (sample, shuffled)]
            assert fits[0].hypothesis == fits[1].hypothesis, (layout, tie_rule)


@every_class
def test_search_finds_the_heaviest_labeling_under_any_weights(kind):
    for layout, points, labelings in layouts(kind):
        sites, rng = kind.sites(points), seeded(kind.name, layout)
        for largest in (0, 1, 3, 1000, 10**15):
            weights = rng.integers(-largest, largest + 1, len(points))
            note = layout, weights.tolist()
            choice = kind.solver.search(sites, weights, Budget.of(UNLIMITED_WORK))
            assert weights[choice.inside].sum() == choice.ceiling == (labelings @ weights).max(), note
            assert np.array_equal(kind.solver.place(sites, choice, "balanced").contains(points), choice.inside), note


@every_class
def test_a_search_cut_short_brackets_the_fewest_mistakes(kind):
    for layout, points, labelings in layouts(kind):
        *_, (sample, rows) = samples(kind, layout, points)
        fewest = (labelings[:, rows] != sample.positive).sum(axis=1).min()
        for limit in ({"budget": 0}, {"budget": 3000}, {"stop": raised_stop()}):
            fit = kind.erm(sample, **limit)
            check_fit(kind, sample, fit, (layout, limit))
            assert 0 <= fit.unavoidable <= fewest <= fit.mistakes, (layout, limit)


@every_class
@pytest.mark.parametrize("layout", ["five digits", "full precision", "tenths"])
def test_brackets_on_hundreds_of_points_agree(kind, layout):
    """Every fit is a true member, so its mistakes bound every claim of what is unavoidable."""
    rng = seeded(kind.name, layout)
    points = LAYOUTS[layout](rng, 300)
    planted = kind.erm(Sample(points[:12], kind.icon.predict(points[:12])), budget=1e7).hypothesis
    flipped = rng.random(300) < 0.1
    sample = Sample(points, planted.predict(points) * np.where(flipped, -1, 1))
    fits = [kind.erm(sample, budget=budget) for budget in (0, 1e4, 1e6, 3e7)] + [kind.erm(sample, stop=raised_stop())]
    for fit in fits:
        check_fit(kind, sample, fit, layout)
        assert 0 <= fit.unavoidable <= min(flipped.sum(), *(other.mistakes for other in fits))


@every_class
def test_labelings_are_listed_and_counted(kind):
    for layout in SMALL_LAYOUTS:
        points, realizable = truth(kind, layout)
        sites = kind.sites(points)
        assert kind.solver.labelings(sites, Stop()).tolist() == np.flatnonzero(realizable).tolist(), layout
        assert kind.solver.count_labelings(sites, Stop()) == realizable.sum(), layout
        assert kind.solver.shatters(sites, Stop()) is bool(realizable.all()), layout


@every_class
def test_no_layout_beats_the_growth_function_or_the_vc_dimension(kind):
    for layout, points, labelings in layouts(kind):
        growth = kind.growth(len(points))
        assert growth is None or len(labelings) <= growth, layout
        assert len(labelings) < 2 ** len(points) or len(points) <= kind.vc_dimension, layout


@every_class
def test_realize_gives_a_witness_exactly_when_there_is_one(kind):
    for layout in SMALL_LAYOUTS:
        points, realizable = truth(kind, layout)
        sites, masks, rng = kind.sites(points), every_mask(len(points)), seeded(kind.name, layout)
        for positive in rng.permutation(masks[~realizable])[:6]:
            assert kind.solver.realize(sites, positive, Stop()) is None, (layout, positive)
        for positive in rng.permutation(masks[realizable])[:6]:
            choice = kind.solver.realize(sites, positive, Stop())
            assert choice is not None, (layout, positive)
            for tie_rule in kind.tie_rules:
                witness = kind.solver.place(sites, choice, tie_rule)
                assert np.array_equal(witness.contains(points), positive), (layout, positive, tie_rule)
                assert is_member(kind, witness), (layout, witness)


@every_class
def test_a_stopped_question_gets_the_true_answer_or_none(kind):
    def answer(question, *arguments):
        try:
            return [question(sites, *arguments, raised_stop())]
        except Stopped:
            return []

    points, realizable = truth(kind, "five digits")
    sites = kind.sites(points)
    assert all(count == realizable.sum() for count in answer(kind.solver.count_labelings))
    assert all(np.array_equal(listed, np.flatnonzero(realizable)) for listed in answer(kind.solver.labelings))
    assert all(verdict in (None, realizable.all()) for verdict in answer(kind.solver.shatters))
    for positive, possible in list(zip(every_mask(len(points)), realizable, strict=True))[::5]:
        assert all((choice is not None) == possible for choice in answer(kind.solver.realize, positive))


@every_class
def test_a_separable_fit_does_not_jump_while_an_unrelated_point_moves(kind):
    rng = seeded(kind.name)
    probes, points = rng.random((2000, 2)), rng.random((40, 2)).round(4)
    target = kind.erm(Sample(points, kind.icon.predict(points)), budget=1e7).hypothesis
    sample = Sample(points, target.predict(points))
    seen = points[:, :1] if kind.on_line else points
    distances = np.linalg.norm(seen[:, None] - seen, axis=2)
    clearance = np.where(sample.labels[:, None] != sample.labels, distances, 2).min(axis=1)
    for label in np.unique(sample.labels):
        row = np.where(sample.labels == label, clearance, -1).argmax()
        path = (points[row] + np.linspace(0, 0.06, 7)[:, None] * (0.5 - points[row])).round(4)
        moved = [sample.moved([row], [place]) for place in path if target.predict([place])[0] == label]
        fits = [kind.erm(step) for step in moved]
        assert all(fit.mistakes == 0 for fit in fits)
        shaded = np.array([fit.hypothesis.contains(probes) for fit in fits])
        assert (shaded[1:] != shaded[:-1]).mean(axis=1).max(initial=0) < 0.02, label


def outcome(kind, sites, weights, work):
    """Return all that a search gives, down to the work that it leaves."""
    choice = kind.solver.search(sites, weights, budget := Budget.of(work))
    hypotheses = [kind.solver.place(sites, choice, tie_rule) for tie_rule in kind.tie_rules]
    return choice.inside.tolist(), choice.ceiling, hypotheses, int(budget.work[0])


@pytest.fixture
def _few_angles(monkeypatch):
    """Placing a triangle takes half a second in plain Python. Coarser grids run the same kernels."""
    monkeypatch.setattr(triangle_margins, "_ANGLES", 12)
    monkeypatch.setattr(triangle_margins, "_ZOOMS", ((2, 0),))


@pytest.mark.parametrize("name", WITH_OWN_KERNELS)
@pytest.mark.usefixtures("_few_angles")
def test_interpreted_kernels_give_what_compiled_ones_and_the_oracles_give(name):
    kind = CLASSES[name]()
    for layout, points, labelings in layouts(kind):
        if name in ("triangle", "polynomial", "circle") and layout not in WIDE_AND_WRAPPED:  # these are slow
            continue
        weights = seeded(kind.name, layout).choice([-(10**15), -2, -1, 1, 3, 10**15], len(points))
        compiled = outcome(kind, kind.sites(points), weights, UNLIMITED_WORK)
        with interpreted():
            sites = kind.sites(points)
            assert outcome(kind, sites, weights, UNLIMITED_WORK) == compiled, layout
            assert compiled[1] == (labelings @ weights).max(), layout
            assert np.array_equal(every_mask(len(points))[kind.solver.labelings(sites, Stop())], labelings), layout
            assert kind.solver.count_labelings(sites, Stop()) == len(labelings), layout


@pytest.mark.parametrize("name", WITH_OWN_KERNELS)
@pytest.mark.parametrize(("layout", "work"), [("five digits", 0), ("lattice ring", 3e5)])
@pytest.mark.usefixtures("_few_angles")
def test_interpreted_kernels_stop_where_compiled_ones_do(name, layout, work):
    kind, rng = CLASSES[name](), seeded(name, layout)
    points = LAYOUTS[layout](rng, 12 if name == "polynomial" else 30)
    weights = rng.choice([-1, 1], len(kind.sites(points)))
    compiled = outcome(kind, kind.sites(points), weights, work)
    with interpreted():
        assert outcome(kind, kind.sites(points), weights, work) == compiled


@pytest.mark.parametrize(("name", "count"), [("half-plane", 150), ("circle", 40)])
@pytest.mark.parametrize("layout", ["five digits", "ring"])
def test_interpreted_kernels_prune_as_compiled_ones_do(name, count, layout):
    kind, rng = CLASSES[name](), seeded(name, layout)
    sites = kind.sites(LAYOUTS[layout](rng, count))
    weights = kind.icon.predict(sites.points) * rng.choice([-1, 1], len(sites), p=[0.1, 0.9])
    compiled = outcome(kind, sites, weights, UNLIMITED_WORK)
    with interpreted():
        assert outcome(kind, sites, weights, UNLIMITED_WORK) == compiled


def test_warm_up_leaves_nothing_to_compile(pytestconfig):
    command = [sys.executable, "-m", "tests.classes.late_kernels", *WITH_OWN_KERNELS]
    run = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    assert not run.stdout
