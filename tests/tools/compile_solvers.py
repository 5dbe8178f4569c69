"""Compile every solver once, so that the test processes do not each do it."""

from concurrent.futures import ProcessPoolExecutor

from pacgui.classes import CLASSES, hypothesis_class


def compile_solver(name):
    hypothesis_class(name).solver.warm_up()


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        list(pool.map(compile_solver, CLASSES))
