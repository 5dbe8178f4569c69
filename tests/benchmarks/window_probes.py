"""Measurements that each need a process of their own. `python -m` this with a probe's name; it prints JSON."""

import json
import os
import sys
import time

FRAME = 1 / 60


def say_and_exit(value):
    print(json.dumps(value), flush=True)
    os._exit(0)


def noisy_sample(m):
    import numpy as np

    import pacgui

    random = np.random.default_rng()
    points = random.random((m, 2)).round(5)
    labels = np.where(np.hypot(*(points - 0.5).T) < 0.35, 1, -1)
    return pacgui.Sample(points, np.where(random.random(m) < 0.1, -labels, labels))


def bare_window():
    import pyqtgraph as pg

    application = pg.mkQApp()
    plot = pg.PlotWidget()
    plot.resize(1366, 768)
    plot.setRange(xRange=(0, 1), yRange=(0, 1))
    scatters = [pg.ScatterPlotItem(symbol=symbol, size=12, brush=color) for symbol, color in ("+b", "sr")]
    for scatter in scatters:
        plot.addItem(scatter)
    return application, plot, scatters


def real_window(scene=None):
    from PySide6.QtWidgets import QApplication

    from pacgui.ui import MainWindow

    QApplication([])
    window = MainWindow(scene)
    window.show()
    window.settle()
    return window


def pause(seconds):
    from PySide6.QtCore import QEventLoop, Qt, QTimer

    loop, timer = QEventLoop(), QTimer(singleShot=True, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(loop.quit)
    timer.start(max(0, int(1000 * seconds)))
    loop.exec()


def paced(step, count=240):
    """Call `step` with a place on a circle at 60 Hz. Return the GUI thread's time per step, and the rate reached."""
    import math

    start, used = time.perf_counter(), time.thread_time()
    for index in range(count):
        step(0.5 + 0.4 * math.cos(index / 40), 0.5 + 0.4 * math.sin(index / 40))
        pause(start + (index + 1) * FRAME - time.perf_counter())
    return {"step": (time.thread_time() - used) / count, "rate": count / (time.perf_counter() - start)}


def bare_drag(m):
    _, plot, scatters = bare_window()
    sample = noisy_sample(int(m))
    points = sample.points.copy()
    plot.show()

    def step(x, y):
        points[0] = x, y
        for scatter, rows in zip(scatters, (sample.positive, ~sample.positive), strict=True):
            scatter.setData(pos=points[rows])

    paced(step, 10)
    return paced(step)


def drag(m, name="circle"):
    from PySide6.QtCore import QPointF
    from PySide6.QtTest import QTest

    import pacgui
    from tests.ui.driver import LEFT, PLAIN, pixel

    window = real_window(pacgui.Scene(noisy_sample(int(m)), pacgui.hypothesis_class(name)))
    viewport, fits = window.canvas.viewport(), []
    window.document.fitting.changed.connect(lambda: fits.append(window.document.fitting.scene.sample))
    QTest.mousePress(viewport, LEFT, PLAIN, QPointF(*window.canvas.sample_pixels()[0]).toPoint())
    result = paced(lambda x, y: QTest.mouseMove(viewport, pixel(window, (x, y))))
    return result | {"fits": result["rate"] * len(set(map(id, fits))) / 240}


def on_paint(widget, call):
    """Call `call` after each paint of `widget`."""
    from PySide6.QtCore import QEvent, QObject, QTimer

    class Watch(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                QTimer.singleShot(0, call)
            return False

    widget.installEventFilter(Watch(widget))


def bare_launch():
    application, plot, scatters = bare_window()
    scatters[0].setData([0.1, 0.5] * 7, [0.2, 0.6] * 7)
    on_paint(plot.viewport(), lambda: say_and_exit({"paint": time.time()}))
    plot.show()
    application.exec()


def launch():
    from pacgui import cli
    from pacgui.ui.shell.launch import speed_up_imports

    speed_up_imports()  # as the command does before it imports the window
    from pacgui.ui.shell.window import MainWindow

    times, show = {}, MainWindow.show

    def watched_show(window):
        def painted():
            times.setdefault("paint", time.time())
            if window.document.fitting.fit is not None:
                say_and_exit(times | {"fit": time.time()})

        on_paint(window.canvas.viewport(), painted)
        show(window)

    MainWindow.show = watched_show
    cli.main([])


def stalls(m):
    """Return the longest gap between the ticks of a 2 ms timer, for each feature."""
    import tempfile
    from pathlib import Path

    import numpy as np
    from PySide6.QtCore import Qt, QTimer

    import pacgui
    from pacgui.classes import CLASSES
    from pacgui.figures import FORMATS
    from pacgui.ui.files.export import Export
    from pacgui.ui.files.figure_dialog import FigureDialog
    from tests.e2e.monkey import PANELS
    from tests.ui.driver import action
    from tests.ui.driver import drag as drag_mouse

    window, worst, ticks = real_window(), {}, []
    document, folder = window.document, Path(tempfile.mkdtemp(dir=os.environ["XDG_DATA_HOME"]))
    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()

    def watch(name, act, at_most=2.0):
        ticks[:] = [time.perf_counter()]
        act()
        pause(0.15)
        while window.is_busy and time.perf_counter() < ticks[0] + at_most:
            pause(0.05)
        worst[name] = max(worst.get(name, 0), float(np.diff(ticks).max()))

    def choose(name):
        document.edit("", document.scene.with_class(pacgui.hypothesis_class(name)))

    def export(suffix):
        window.findChild(Export).ask_for_figure(None)
        window.findChildren(FigureDialog)[-1].save_as(folder / f"figure{suffix}")

    sample = noisy_sample(int(m))
    np.savetxt(folder / "large.csv", np.column_stack([sample.points, sample.labels]), "%.5f,%.5f,%d")
    watch("open a table", lambda: window.open(folder / "large.csv"), at_most=5)
    assert len(document.scene.sample) == len(sample)
    for name in CLASSES:
        watch(f"choose {name}", lambda name=name: choose(name))
    choose("circle")
    watch("zoom", lambda: window.canvas.camera.zoom(1.1))
    for name in ("Select all", "Flip labels", "Select none", "Dark theme", "Dark theme"):
        watch(name.lower(), action(window, name).trigger)
    watch("undo", document.history.undo)
    watch("drag", lambda: drag_mouse(window, document.scene.sample.points[0], (0.5, 0.5), steps=1))
    for suffix in FORMATS:
        watch(f"export {suffix[1:].upper()}", lambda suffix=suffix: export(suffix), at_most=5)
    watch("save", lambda: window.files.save_to(folder / "large.pacgui"), at_most=5)
    watch("open a scene", lambda: window.open(folder / "large.pacgui"), at_most=5)
    world = pacgui.example("rectangle-game").world
    watch("draw from a world", lambda: document.edit("", document.scene.with_world(world).drawn(len(sample))))
    for name in PANELS:
        watch(f"show {name}", lambda name=name: window.workspaces.reveal(name))
    return worst


def views(path, at_most):
    """Return, for each panel shown for the first time, the seconds until its work is done."""
    from pathlib import Path

    from pacgui.files.scene_file import read_scene
    from tests.e2e.monkey import PANELS

    window, times = real_window(), {}
    window.document.reset(read_scene(Path(path)))
    for name in PANELS:
        start = time.perf_counter()
        panel = window.workspaces.reveal(name, enlarged=True)
        while panel.is_updating and time.perf_counter() < start + float(at_most):
            pause(0.005)
        times[name] = time.perf_counter() - start
    return times


def memory():
    """Return resident megabytes (Linux) and live objects at 20,000 points, after more and more edits."""
    import gc
    from pathlib import Path

    import numpy as np

    import pacgui

    window = real_window(pacgui.Scene(noisy_sample(20_000)))
    document, random = window.document, np.random.default_rng()

    def size_after(edits):
        for index in range(edits):
            document.edit_sample("Move", document.scene.sample.moved([index], random.random((1, 2)).round(5)))
            pause(0.001)
        window.settle()
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        gc.collect()
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6, len(gc.get_objects())

    return [size_after(edits) for edits in (0, 1000, 3000, 10_000)]


def fail(*error):
    """The window survives an error in a slot or a layer, and would look quick for having painted less."""
    sys.__excepthook__(*error)
    os._exit(1)


if __name__ == "__main__":
    sys.excepthook = fail
    say_and_exit(globals()[sys.argv[1]](*sys.argv[2:]))
