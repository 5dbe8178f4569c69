import os
import signal
import threading
import time
from itertools import count

import numpy as np
import pytest

import pacgui
from pacgui import parallel
from pacgui.experiments import processes
from pacgui.experiments.trials import run_trials
from pacgui.work import Stop


@pytest.fixture(autouse=True)
def _eager(monkeypatch):
    monkeypatch.setattr(processes, "WORTH_SECONDS", 0)
    monkeypatch.setattr(parallel, "CORES", 2)


def whose(batch, stop):
    sum(range(200_000))  # enough for the coarsest clock
    return os.getpid(), list(batch)


def test_long_runs_move_to_processes_and_come_back_if_those_end():
    threads = threading.active_count()
    with processes.Processes(whose, 10**9, Stop()) as work:
        for start in count(100):
            worker, numbers = work(range(start, start + 50))
            assert numbers == list(range(start, start + 50))
            if worker != os.getpid():
                break
            assert start < 6000
            time.sleep(0.01)
        os.kill(worker, signal.SIGTERM)
        time.sleep(0.1)
        answers = [work(range(2)) for _ in range(4)]
        assert (os.getpid(), [0, 1]) in answers
    assert threading.active_count() == threads


def test_processes_find_what_threads_find(monkeypatch):
    asked, ask = [], processes._ask
    monkeypatch.setattr(processes, "_ask", lambda *given: asked.append(given[-1]) or ask(*given))
    scene = pacgui.example("rectangle-game")
    for run in run_trials(scene, m=20, count=10**6):
        if handed := [batch for batch in asked if batch.start > 0 and batch.stop <= len(run)]:
            break
        time.sleep(0.1)
    monkeypatch.setattr(parallel, "CORES", 1)
    assert np.array_equal(pacgui.trials(scene, m=20, count=handed[0].stop).true_risks, run.true_risks[: handed[0].stop])
