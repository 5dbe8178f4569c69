import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from pacgui import hypothesis_class
from pacgui.classes.precompile import Precompiler


def ask_from_a_worker(name):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(lambda: hypothesis_class(name).solver).result()


def test_the_wanted_class_is_compiled_first_and_only_once(tmp_path):
    started = []
    with Precompiler(["stump", "threshold"], tmp_path, lambda name, done: started.append(name)):
        ask_from_a_worker("threshold")
        ask_from_a_worker("stump")
    assert started == ["threshold", "stump", None]
    with Precompiler(["stump", "threshold"], tmp_path, lambda name, done: started.append(name)):
        assert Precompiler.active is None


def test_a_failed_compiler_leaves_no_worker_waiting(tmp_path):
    with Precompiler(["no such class", "stump"], tmp_path, lambda name, done: None):
        Precompiler.active._process.kill()
        assert ask_from_a_worker("stump") is not None
    assert not list(tmp_path.iterdir())


def test_the_package_and_its_class_list_import_neither_qt_nor_numba():
    script = "import sys, pacgui; pacgui.Scene(); print(*{'PySide6', 'numba', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
