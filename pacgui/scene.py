"""The one value that every view is a function of."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeAlias, get_args

import numpy as np

from pacgui.checks import check_count, check_kind, check_probability, quoted
from pacgui.classes import hypothesis_class
from pacgui.classes.base import Fit, HypothesisClass, check_class
from pacgui.classes.solvers.base import TieRule
from pacgui.geometry.regions import Hypothesis, check_region
from pacgui.learners import ERM
from pacgui.learners.base import Facts, Learner, Run, check_learner
from pacgui.sample import MAX_POINTS, Sample
from pacgui.table_source import TableSource
from pacgui.work import DEFAULT_WORK, Stop
from pacgui.worlds.world import MAX_SEED, World, check_seed

_FEWEST_DISTINCT_ROWS = 10

Origin: TypeAlias = Literal["edited", "imported", "drawn"]


def _is_repetitive(sample: Sample) -> bool:
    return len(np.unique(sample.row_hashes())) < min(_FEWEST_DISTINCT_ROWS, len(sample) / 2)


@dataclass(frozen=True)
class Scene:
    sample: Sample = field(default_factory=Sample)
    hypothesis_class: HypothesisClass = field(default_factory=lambda: hypothesis_class("circle"))
    tie_rule: TieRule = "balanced"
    epsilon: float = 0.1
    delta: float = 0.05
    seed: int = 1
    origin: Origin = "edited"  # only a drawn sample is known to be i.i.d.
    guess: Hypothesis | None = None  # the user's own hypothesis, a member of the class
    axis_names: tuple[str, str] = ("x", "y")
    world: World | None = None
    hidden: bool = False  # nothing about the world may be shown
    test: Sample | None = None  # held out from the fit
    test_is_split: bool = False  # the test set was taken from the sample, and not from a second file
    draw_seed: int | None = field(default=None, compare=False)  # of a draw that was split with another seed
    source: TableSource | None = field(default=None, compare=False)  # scene files do not hold it
    learner: Learner = ERM

    def __post_init__(self) -> None:
        check_kind("a scene's sample", self.sample, Sample)
        check_class(self.hypothesis_class)
        check_learner(self.learner)
        self.hypothesis_class.check_tie_rule(self.tie_rule)
        for name, kind in (("world", World), ("test", Sample)):
            if getattr(self, name) is not None:
                check_kind(f"a scene's {name}", getattr(self, name), kind)
        if self.origin not in get_args(Origin):
            raise ValueError(f"origin must be one of {', '.join(get_args(Origin))}, not {self.origin!r}")
        for name in ("epsilon", "delta"):
            object.__setattr__(self, name, check_probability(name, getattr(self, name)))
        given: object = self.axis_names
        names = tuple(given) if isinstance(given, Iterable) and not isinstance(given, str) else ()
        if len(names) != 2 or not all(isinstance(name, str) for name in names):
            raise ValueError(f"axis_names must be two texts, not {quoted(self.axis_names)}")
        object.__setattr__(self, "axis_names", tuple(map(str, names)))
        for name in ("hidden", "test_is_split"):
            object.__setattr__(self, name, bool(getattr(self, name)))
        if self.guess is not None:
            check_region("a scene's guess", self.guess)
        check_seed(self.seed)
        check_seed(self.draw_seed or 0)
        object.__setattr__(self, "seed", int(self.seed))
        if self.hidden and self.world is None:
            raise ValueError("a scene without a world has nothing to hide")
        if not self.test and (self.test is not None or self.test_is_split):
            raise ValueError("a test set needs at least one point")
        # However a scene is made, it keeps the claim to be a draw only if its seed gives these very points.
        if self.origin == "drawn" and not (self.world and self.sample == self.world.draw(len(self.sample), self.seed)):
            object.__setattr__(self, "origin", "edited")

    @property
    def visible_world(self) -> World | None:
        """The world, unless it is hidden. Whatever shows a true risk or a target reads this."""
        return None if self.hidden else self.world

    @property
    def is_sampled(self) -> bool:
        """Whether the world drew these very points. A random split of a draw leaves both parts i.i.d."""
        return self.origin == "drawn" or self._seed_of_split_draw is not None

    @property
    def is_foreign_to_world(self) -> bool:
        """Whether there is a world that did not draw these points, so that no bound on them holds in it."""
        return self.world is not None and len(self.sample) > 0 and not self.is_sampled

    @cached_property
    def _seed_of_split_draw(self) -> int | None:
        if self.world is None or self.test is None or not self.test_is_split:
            return None
        pool, seeds = self.sample.added(self.test), {self.seed, self.seed if self.draw_seed is None else self.draw_seed}
        return next((seed for seed in seeds if pool.has_same_rows(self.world.draw(len(pool), seed))), None)

    def with_sample(self, sample: Sample) -> "Scene":
        """Return the scene after a hand edit of its points, which are then no longer a draw."""
        return self if sample == self.sample else replace(self, sample=sample, origin="edited")

    def with_class(self, H: HypothesisClass) -> "Scene":
        check_class(H)
        if self.hypothesis_class == H:
            return self
        tie_rule = self.tie_rule if self.tie_rule in H.tie_rules else "balanced"
        return replace(self, hypothesis_class=H, tie_rule=tie_rule, guess=None)

    def with_learner(self, learner: Learner) -> "Scene":
        """Return the scene with another learner, and with the class that suits it, such as the perceptron's."""
        check_learner(learner)
        return replace(self.with_class(learner.suited_class(self.hypothesis_class)), learner=learner)

    def with_import(
        self, sample: Sample, axis_names: tuple[str, str] = ("x", "y"), source: TableSource | None = None
    ) -> "Scene":
        """Return the scene with points from a file, which have nothing to do with its world or test set."""
        cleared = replace(self.with_world(None), test=None, test_is_split=False)
        return replace(cleared, sample=sample, origin="imported", axis_names=axis_names, source=source)

    def with_world(self, world: World | None) -> "Scene":
        """Return the scene with another world. Its points stay, but no longer count as a draw."""
        if world == self.world:
            return self
        return replace(self, world=world, hidden=self.hidden and world is not None, origin=self._undrawn_origin)

    def drawn(self, m: int, seed: int | None = None) -> "Scene":
        """Return the scene with m points from its world in place of its sample and test set."""
        seed = self.seed if seed is None else seed
        sample = self._draw(m, seed)
        cleared = replace(self, test=None, test_is_split=False, axis_names=("x", "y"), source=None)
        return replace(cleared, sample=sample, seed=seed, origin="drawn")

    def fresh(self, m: int | None = None) -> "Scene":
        """Return the scene drawn again with the next seed."""
        return self.drawn(len(self.sample) if m is None else m, (self.seed + 1) % (MAX_SEED + 1))

    def one_more(self) -> "Scene":
        """Return the scene with one more point from its world. Edited points stay, and stay edited."""
        m = len(self.sample)
        if self.origin == "drawn" or not m:
            return self.drawn(m + 1)
        if self.test and (seed := self._seed_of_split_draw) is not None:
            longer = self._draw(m + len(self.test) + 1, seed)
            return self.with_sample(self.sample.added(longer.subset(slice(-1, None))))
        # The next point of this seed may be in the sample already, if an earlier one was deleted.
        following = self.fresh(1)
        return replace(self.with_sample(self.sample.added(following.sample)), seed=following.seed)

    def split(self, fraction: float, seed: int | None = None) -> "Scene":
        """Return the scene with a random `fraction` of its points held out. An earlier split is first put back."""
        rejoined = self.without_test()
        pool = rejoined.sample
        if seed is None:
            # The rows take part in the seed. A table that repeats a few rows has too little chance in it for that.
            seed = secrets.randbelow(1_000_000) if _is_repetitive(pool) else self.seed
        check_seed(seed)
        fraction = check_probability("the share to hold out", fraction)
        if len(pool) < 2:
            raise ValueError("a split needs at least 2 points")
        count = min(max(round(fraction * len(pool)), 1), len(pool) - 1)
        held = pool.random_rows(count, seed)
        parts = replace(self, sample=pool.subset(~held), test=pool.subset(held), origin=self._undrawn_origin)
        return replace(parts, test_is_split=True, seed=seed, draw_seed=rejoined.seed if rejoined.is_sampled else None)

    def with_test(self, test: Sample) -> "Scene":
        """Return the scene with a test set from elsewhere. An earlier split is first put back."""
        scene = replace(self.without_test(), test=test)
        # Two honest samples from a few atoms can be equal.
        if test.has_same_rows(scene.sample) and not _is_repetitive(test):
            raise ValueError("these are the very points of the sample, and a test set needs new ones")
        return scene

    def without_test(self) -> "Scene":
        """Return the scene with no test set. Points that were split off rejoin the sample."""
        if self.test and (seed := self._seed_of_split_draw) is not None:
            return self.drawn(len(self.sample) + len(self.test), seed)
        sample = self.sample.added(self.test) if self.test and self.test_is_split else self.sample
        return replace(self, sample=sample, test=None, test_is_split=False)

    @property
    def _undrawn_origin(self) -> Origin:
        return "edited" if self.origin == "drawn" else self.origin

    def _draw(self, m: int, seed: int) -> Sample:
        if self.world is None:
            raise ValueError("drawing needs a world, and this scene has none")
        if check_count("m", m, 0) > MAX_POINTS:
            raise ValueError(f"a scene holds at most {MAX_POINTS:,} points, not {m:,}")
        return self.world.draw(m, seed)

    @property
    def facts(self) -> Facts:
        """What is proven of the scene's learner and class."""
        return self.learner.facts(self.hypothesis_class)

    def run(self, stop: Stop | None = None) -> Run:
        """Run the scene's learner on its sample."""
        H = self.hypothesis_class
        return self.learner.run(self.sample, hypothesis_class=H, tie_rule=self.tie_rule, seed=self.seed, stop=stop)

    def fit(self, budget: float = DEFAULT_WORK, stop: Stop | None = None) -> Fit:
        """Return the ERM of the scene's class, whatever its learner."""
        fit = self.hypothesis_class.erm(self.sample, tie_rule=self.tie_rule, budget=budget, stop=stop)
        # Read back as printed, it has to make the stated test mistakes too.
        return fit if self.test is None else replace(fit, points=np.vstack([self.sample.points, self.test.points]))
