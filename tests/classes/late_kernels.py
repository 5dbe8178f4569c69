"""Run as a module with names of classes: print each kernel signature that real calls need and `warm_up` left out."""

import sys
from multiprocessing import Pool

import numpy as np
from numba.core.registry import cpu_target

from pacgui import Sample, hypothesis_class
from pacgui.classes.solvers.kernels.kernel import Kernel
from pacgui.work import Budget, Stop
from tests.classes.solvers.layouts import LAYOUTS


def loaded_signatures():
    modules = [module for name, module in sys.modules.items() if name.startswith("pacgui.")]
    kernels = [value for module in modules for value in vars(module).values() if isinstance(value, Kernel)]
    return {f"{each.__module__}.{each.__name__}{types}" for each in kernels for types in each.compiled.signatures}


def use(kind, points, rng):
    noisy = Sample(points, rng.choice([-1, 1], len(points)))
    for labels in (noisy.labels, kind.icon.predict(points)):
        for tie_rule in kind.tie_rules:
            kind.erm(Sample(points, labels), tie_rule=tie_rule, budget=2e6)
    kind.erm(noisy, budget=0)
    sites = kind.sites(points[:6])
    read_only = noisy.labels[: len(sites)]
    kind.solver.search(sites, read_only, Budget.of(2e6))
    if choice := kind.solver.realize(sites, read_only > 0, Stop()):
        kind.solver.place(sites, choice, "balanced")
    for question in (kind.solver.labelings, kind.solver.count_labelings, kind.solver.shatters):
        question(sites, Stop())


def late_signatures(name):
    kind, rng = hypothesis_class(name), np.random.default_rng(0)
    kind.solver.warm_up()
    warm = loaded_signatures()
    for count in (0, 1, 2, 12, 400):
        use(kind, LAYOUTS["five digits"](rng, count), rng)
    for layout in ("full precision", "tenths", "thirds", "line", "lattice ring", "cluster and outlier"):
        use(kind, LAYOUTS[layout](rng, 20), rng)
    if kind.solver.counting_limit >= 30:
        kind.solver.count_labelings(kind.sites(rng.random((30, 2))), Stop())
    return [f"{name}: {signature}\n" for signature in sorted(loaded_signatures() - warm)]


if __name__ == "__main__":
    cpu_target.target_context.refresh()  # most of numba's start-up, which forked processes then share
    with Pool(1, maxtasksperchild=1) as pool:  # each class starts with no kernel loaded
        for lines in pool.imap(late_signatures, sys.argv[1:]):
            sys.stdout.writelines(lines)
