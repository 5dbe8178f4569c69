import math
import tracemalloc
from dataclasses import replace

import msgspec
import numpy as np
import pytest

import pacgui
import pacgui.parallel
from pacgui.experiments.batch_fits import fit_each
from pacgui.experiments.curves import learning_curves
from pacgui.experiments.members import member_mistakes
from pacgui.experiments.trial_batches import worst_erm
from pacgui.experiments.trials import run_trials
from pacgui.work import Stop, Stopped
from pacgui.worlds.presets import PRESETS
from pacgui.worlds.risk import member, member_boxes, true_risk
from tests.classes.interpreting import interpreted

H = pacgui.hypothesis_class


def scene_of(preset, chosen, **fields):
    return pacgui.Scene(hypothesis_class=chosen, world=PRESETS[preset].world, **fields)


def assert_mean(values, expected):
    assert abs(np.mean(values) - expected) < 4 * np.std(values) / math.sqrt(len(values))


def test_the_rectangle_game_has_its_known_mean_risk():
    assert_mean(pacgui.trials(pacgui.example("rectangle-game"), m=100, count=10_000, seed=1).true_risks, 0.037985)


def test_the_tightest_threshold_fails_as_its_closed_form_says():
    run = pacgui.trials(scene_of("threshold", H("threshold"), tie_rule="tightest"), m=30, count=6000)
    assert_mean(run.true_risks > 0.1, 0.9**30)
    assert run.promises()["threshold-tightest"] == pytest.approx(math.exp(-3))


def test_nine_thresholds_have_their_known_chances():
    scene = pacgui.example("nine-thresholds")
    lowest = pacgui.trials(replace(scene, tie_rule="first"), count=4000)
    assert_mean(lowest.true_risks == 0.1, 0.4305)  # 0.1 is consistent
    worst = pacgui.trials(scene, count=20_000, worst=True)
    assert_mean(worst.true_risks > 0.1, 0.8**8)  # no point from 0.2 to 0.4
    assert_mean([scene.drawn(8, lowest.seed_of(trial)).sample.positive.all() for trial in range(2000)], 0.1678)


def test_691_points_keep_their_promise_for_the_worst_erm():
    scene = pacgui.example("691-points")
    assert pacgui.trials(scene, count=2000, worst=True).failures().high < 0.1
    assert_mean(pacgui.trials(scene, m=100, count=8000, worst=True).true_risks > 0.01, 2 * 0.98**100 - 0.96**100)


def test_the_other_worked_examples():
    quarter = pacgui.trials(pacgui.example("pi-over-four"), m=1000, count=50)
    assert quarter.true_risks == pytest.approx(0.8 - math.pi / 4)
    assert not quarter.values("excess").any()
    gaussians = pacgui.trials(pacgui.example("two-gaussians"), count=100)
    assert 0.022750 <= gaussians.true_risks.min() < gaussians.true_risks.mean() < 0.025
    memorized = pacgui.trials(scene_of("rectangle", H("memorizer")), m=30, count=20)
    assert (set(memorized.true_risks), set(memorized.empirical_risks)) == ({0.25}, {0})


@pytest.mark.parametrize(
    ("preset", "chosen", "tie_rule"),
    [
        ("half-plane", H("half-plane"), "balanced"),
        ("two-clouds", H("half-plane"), "balanced"),
        ("noisy-circle", H("circle"), "balanced"),
        ("rectangle", H("rectangle"), "balanced"),
        ("rectangle", H("rectangle"), "tightest"),
        ("atoms", H("rectangle"), "balanced"),
        ("noisy-circle", H("grid-rectangle"), "first"),
        ("three-intervals", H("intervals", k=2), "balanced"),
    ],
)
@pytest.mark.parametrize("m", [1, 3, 40])
def test_every_trial_replays_as_a_draw_with_the_same_fit(preset, chosen, tie_rule, m):
    run = pacgui.trials(scene_of(preset, chosen, tie_rule=tie_rule), m=m, count=25, seed=m)
    for trial in range(len(run)):
        again = run.replay(trial)
        fit = again.fit()
        assert again.origin == "drawn"
        assert run.true_risks[trial] == pytest.approx(true_risk(again.world, fit.hypothesis).value, abs=2e-12)
        assert run.empirical_risks[trial] == fit.empirical_risk


@pytest.mark.parametrize("name", ["half-plane", "circle", "rectangle"])
def test_skipping_the_search_changes_no_fit_on_degenerate_or_inconsistent_samples(name):
    rng = np.random.default_rng(5)
    points, labels = rng.integers(0, 4, (300, 5, 2)) / 10, rng.choice([-1, 1], (300, 5))
    outcomes = fit_each(H(name), "balanced", points, labels, True, Stop())
    fits = [H(name).erm(pacgui.Sample(*each)) for each in zip(points, labels, strict=True)]
    for quick, fit in zip(outcomes, fits, strict=True):
        assert (quick.hypothesis, quick.mistakes, quick.exact) == (fit.hypothesis, fit.mistakes, fit.exact)
    assert 50 < sum(fit.mistakes > 0 for fit in fits) < 250


@pytest.mark.parametrize("name", ["half-plane", "circle"])
@pytest.mark.parametrize(("side", "m", "noise"), [(4, 30, 0.3), (9, 70, 0.02), (10**7, 60, 0.02), (10**7, 150, 0.3)])
def test_a_batch_breaks_ties_as_a_lone_fit_does(name, side, m, noise):
    rng = np.random.default_rng(m)
    points = rng.integers(0, side, (40, m, 2))
    inside = points @ (1, 2) > 1.5 * side if name == "half-plane" else 0.4 * side > np.hypot(*(points.T - side / 2)).T
    points, labels = points / 100, np.where(inside ^ (rng.random(inside.shape) < noise), 1, -1)
    solved = H(name).solver.solve_many(points, (m + 1) * labels - 1, Stop())
    assert solved.hypotheses.count(None) < 4
    for found, holds, each_points, each_labels in zip(solved.hypotheses, solved.inside, points, labels, strict=True):
        if found is not None:
            assert found == H(name).erm(pacgui.Sample(each_points, each_labels)).hypothesis
            assert np.array_equal(found.contains(each_points), holds)


@pytest.mark.parametrize(("name", "m"), [("half-plane", 100), ("circle", 20)])
def test_a_batch_gives_the_same_before_anything_is_compiled(name, m):
    points, labels = PRESETS["two-clouds"].world.draw_many(m, [1, 2])
    compiled = fit_each(H(name), "balanced", points, labels, False, Stop())
    with interpreted():
        assert fit_each(H(name), "balanced", points, labels, False, Stop()) == compiled


@pytest.mark.parametrize("name", ["half-plane", "circle"])
@pytest.mark.parametrize("scale", [(1, 1e-4), (1e9, 1e9), (1 / 3, 1 / 7), (1, 0)])
def test_unusual_coordinates_in_a_batch_get_the_same_fit(name, scale):
    rng = np.random.default_rng(3)
    points, labels = (rng.integers(0, 1000, (10, 20, 2)) * scale).round(14), rng.choice([-1, 1], (10, 20))
    fits = [H(name).erm(pacgui.Sample(*each)).hypothesis for each in zip(points, labels, strict=True)]
    assert [each.hypothesis for each in fit_each(H(name), "balanced", points, labels, False, Stop())] == fits


def test_work_sizes_a_run_by_what_its_fits_cost_on_any_number_of_cores(monkeypatch):
    scene, counts = scene_of("noisy-circle", H("circle")), set()
    for cores in (1, 3):
        monkeypatch.setattr(pacgui.parallel, "CORES", cores)
        run = pacgui.trials(scene, m=50, count=10_000, work=3e7)
        assert 3e7 <= run.work.sum() < 3.6e7
        counts.add(len(run))
    [count] = counts
    assert len(pacgui.trials(scene, m=500, count=10_000, work=3e7)) < count / 3
    assert len(pacgui.trials(scene.with_class(H("triangle")), m=50, count=10_000, work=3e7)) < count / 10
    assert len(pacgui.trials(scene, m=50, work=1)) == 1


def test_a_hard_first_fit_is_previewed_as_unproven_and_never_carried_on_from():
    scene = pacgui.Scene(world=msgspec.structs.replace(PRESETS["circle"].world, noise=0.5))
    quick, whole = run_trials(scene, 1000, 1, preview=True)
    assert (quick.progress, quick.unproven, whole.progress, whole.unproven) == (0, 1, 1, 0)
    [again] = run_trials(scene, 1000, 1, earlier=quick)
    assert again.exact.all()
    assert len(list(run_trials(scene, 30, 1, preview=True))) == 1


def test_a_run_carries_on_from_an_earlier_one():
    scene = scene_of("two-clouds", H("half-plane"))
    whole, start = (pacgui.trials(scene, m=20, count=count) for count in (60, 25))
    *_, longer = run_trials(scene, 20, 60, earlier=replace(start, empirical_risks=np.full(25, 7.0)))
    assert np.array_equal(longer.true_risks, whole.true_risks)
    assert (longer.empirical_risks == 7).sum() == 25  # so they were not run again


def test_work_sizes_a_learning_curve_and_ends_it_where_fits_are_too_dear():
    scene = scene_of("noisy-circle", H("circle"))
    *_, (curve, done) = learning_curves(scene, 100, 400, work=1e8)
    assert (done, curve.sizes[-1]) == (1, 100)
    assert 5e7 < sum(run.work.sum() for run in curve.runs) < 1.5e8
    *_, (short, done) = learning_curves(scene, 100_000, 400, work=3e7)
    assert done == 1
    assert 5 <= short.counts.min() < 20
    assert 50 < short.sizes[-1] < 10_000
    *_, (again, _) = learning_curves(scene, 100, 400, work=1e8, earlier=curve)
    assert np.array_equal(again.means, curve.means)


@pytest.mark.parametrize("finite", [H("grid-threshold"), H("grid-rectangle", step=0.2, count=4)])
def test_members_are_scored_as_a_recount_scores_them(finite):
    rng = np.random.default_rng(2)
    points, labels = rng.integers(-2, 22, (4, 30, 2)) / 20, rng.choice([-1, 1], (4, 30))
    members = [member(box) for box in member_boxes(finite)]
    recount = [[(h.predict(p) != y).sum() for h in members] for p, y in zip(points, labels, strict=True)]
    assert member_mistakes(finite, points, labels).tolist() == recount


def test_the_worst_erm_is_an_erm_and_no_better_than_the_usual_one():
    scene = scene_of("noisy-circle", H("grid-rectangle", step=0.25, count=4))
    usual, worst = (pacgui.trials(scene, m=12, count=200, worst=rule) for rule in (False, True))
    assert np.array_equal(usual.empirical_risks, worst.empirical_risks)
    assert (worst.true_risks >= usual.true_risks - 2e-12).all()
    assert worst.true_risks.mean() > usual.true_risks.mean() + 0.01
    shown = worst_erm(scene.world, scene.hypothesis_class, worst.replay(7).sample)
    assert true_risk(scene.world, shown).value == pytest.approx(worst.true_risks[7])


def test_results_depend_on_the_seed_and_not_on_cores_or_count(monkeypatch):
    scene, found = scene_of("half-plane", H("half-plane")), []
    for cores, count, seed in ((1, 200, 1), (5, 300, 1), (5, 200, 2)):
        monkeypatch.setattr(pacgui.parallel, "CORES", cores)
        found.append(pacgui.trials(scene, m=20, count=count, seed=seed).true_risks)
    assert np.array_equal(found[0], found[1][:200])
    assert not set(found[0]) & set(found[2])


def test_memory_does_not_grow_with_the_points_of_all_trials(monkeypatch):
    monkeypatch.setattr(pacgui.parallel, "CORES", 2)
    scene = pacgui.example("691-points")
    pacgui.trials(scene, m=10, count=1, worst=True)
    tracemalloc.start()
    pacgui.trials(scene, m=20_000, count=400, worst=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 16 * 20_000 * 400 / 2  # half of what the coordinates alone would take


def test_a_run_reports_as_it_goes_and_can_be_stopped():
    stop = Stop()
    run = run_trials(pacgui.example("rectangle-game"), count=1_000_000, stop=stop)
    assert len(next(run)) < len(next(run)) < 1_000_000
    stop.request()
    with pytest.raises(Stopped):
        list(run)


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        ({"world": None}, {}, "needs a world"),
        ({"hidden": True}, {}, "hidden"),
        ({}, {"m": 0}, "m must be"),
        ({}, {"m": 10**9}, "m must be"),
        ({}, {"count": 2.5}, "count must be"),
        ({}, {"seed": -1}, "seed must be"),
        ({}, {"worst": True}, "not a finite class"),
        ({}, {"worst": True, "learner": "perceptron"}, "needs the learner erm"),
        ({}, {"learner": "oracle"}, "no learner 'oracle'"),
        ({}, {"work": 0}, "work must be"),
        ({"world": PRESETS["two-clouds"].world}, {"new_targets": True}, "needs a world that has a target"),
    ],
)
def test_bad_input_is_named(change, options, message):
    with pytest.raises(ValueError, match=message):
        pacgui.trials(replace(pacgui.example("rectangle-game"), **change), **options)


def test_a_learning_curve_follows_the_closed_form_and_brackets_the_size_needed():
    *_, (curve, done) = learning_curves(scene_of("threshold", H("threshold"), tie_rule="tightest"), 60, count=400)
    assert (done, curve.sizes[-1]) == (1, 60)
    assert_mean(curve.runs[-1].true_risks, 1 / 61)
    assert curve.quantiles(0.05)[-1] == pytest.approx(1 - 0.05 ** (1 / 60), rel=0.25)
    sufficed = curve.sufficed(0.1, 0.05)
    assert sufficed.too_few < 29 <= sufficed.enough  # 0.9^29 is the first power below 0.05
    assert sufficed.too_few < sufficed.m <= sufficed.enough
    assert {bound.name: m for bound, m in curve.sizes_asked(0.1, 0.05).items()}["threshold-tightest"] == 30
