import subprocess
import sys
import threading
from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtCore import QObject

from pacgui.geometry.regions import Disk
from pacgui.ui.state.jobs import Job, pause_workers


@pytest.fixture
def make_job(qtbot):
    owner = QObject()
    yield lambda *arguments, **options: Job(owner, *arguments, **options)
    for job in owner.findChildren(Job):
        job.close()


def until_stopped(stop):
    while not stop.requested:
        threading.Event().wait(0.001)
    return "stopped"


def test_the_running_request_finishes_and_only_the_newest_waits(qtbot, make_job):
    results, gate = [], threading.Event()
    job = make_job(lambda result: results.append((result, job.is_stale)), grace_ms=60_000)
    job.submit(lambda stop: gate.wait() and "first")
    job.submit(lambda stop: "skipped")
    job.submit(lambda stop: "last")
    gate.set()
    qtbot.waitUntil(lambda: not job.is_busy)
    assert results == [("first", True), ("last", False)]


def test_a_long_request_is_stopped_for_a_newer_one(qtbot, make_job):
    results = []
    job = make_job(results.append, grace_ms=10)
    job.submit(until_stopped)
    job.submit(lambda stop: "new")
    qtbot.waitUntil(lambda: not job.is_busy)
    assert results == ["new"]


def test_an_equal_key_is_not_computed_again_until_a_cancel(qtbot, make_job):
    results = []
    job = make_job(results.append)
    for value in ("a", "b"):
        job.submit(lambda stop, value=value: value, key=1)
        qtbot.waitUntil(lambda: not job.is_busy)
    job.cancel()
    job.submit(lambda stop: "c", key=1)
    qtbot.waitUntil(lambda: not job.is_busy)
    assert results == ["a", "c"]


def test_a_generator_reports_as_it_goes_and_nothing_arrives_after_a_cancel(qtbot, make_job):
    def steps(stop):
        yield "early"
        yield until_stopped(stop)

    results = []
    job = make_job(results.append)
    job.submit(steps)
    qtbot.waitUntil(lambda: results == ["early"])
    job.cancel()
    qtbot.waitUntil(lambda: not job.is_busy)
    assert results == ["early"]


def test_an_error_reaches_the_gui_thread(qtbot, make_job):
    errors = []
    job = make_job(print, lambda error: errors.append((type(error), threading.current_thread())))
    job.submit(lambda stop: 1 / 0)
    qtbot.waitUntil(lambda: not job.is_busy)
    assert errors == [(ZeroDivisionError, threading.main_thread())]


def test_a_script_that_never_closes_its_busy_window_exits_cleanly():
    script = """
import numpy as np, pacgui
from PySide6.QtWidgets import QApplication
from pacgui.ui import MainWindow
application, random = QApplication([]), np.random.default_rng(1)
noise = pacgui.Sample(random.random((20_000, 2)), random.choice([-1, 1], 20_000))
window = MainWindow(pacgui.Scene(noise))
while not window.document.fitting.is_searching:
    application.processEvents()
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=300)
    assert (result.returncode, result.stderr) == (0, "")


def test_canceling_also_ends_exact_arithmetic_that_is_handed_no_signal(qtbot):
    disk, begun = Disk(Fraction(0), Fraction(0), Fraction(1)), threading.Event()

    def measure_forever(_stop):
        while True:
            disk.contains(np.array([(0.6, 0.8)]))
            begun.set()

    job = Job(owner := QObject(), pytest.fail)
    job.submit(measure_forever)
    assert begun.wait(30)
    job.cancel()
    qtbot.waitUntil(lambda: not job.is_busy, timeout=30_000)
    job.close()
    owner.deleteLater()


@pytest.mark.parametrize("ending", ["window.close()", ""])
def test_quitting_leaves_stuck_work_behind_but_finishes_a_write(tmp_path, ending):
    script = f"""
import pathlib, time, pacgui
from PySide6.QtWidgets import QApplication
from pacgui.ui import MainWindow
from pacgui.ui.state import jobs
from pacgui.work import STOP_OF_THREAD

def stuck(stop):
    while True:
        sum(range(1000))

def write():
    while not STOP_OF_THREAD.get().requested:
        time.sleep(0.01)
    time.sleep(0.5)
    pathlib.Path({str(tmp_path / "written")!r}).touch()

jobs._PATIENCE_SECONDS = 0.05
application = QApplication([])
window = MainWindow(pacgui.Scene())
window.settle()
jobs.Job(window, print).submit(stuck)
window.files.write_queue.run(write, print)
{ending}
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stderr) == (0, "")
    assert (tmp_path / "written").exists()


def test_workers_pause_while_the_window_repaints_and_go_on_afterwards(qtbot, monkeypatch):
    monkeypatch.setattr("pacgui.ui.state.jobs._LONGEST_YIELD_SECONDS", 600)
    started, results = threading.Event(), []
    job = Job(owner := QObject(), results.append)
    pause_workers()
    job.submit(lambda _stop: started.set())
    assert not started.wait(0.05)
    qtbot.waitUntil(lambda: results == [None], timeout=30_000)
    pause_workers()
    job.submit(lambda _stop: None)
    job.close()  # which must not wait for the pause to end
    qtbot.wait(20)
    owner.deleteLater()
