"""Reading and saving at the limit of 200,000 points."""

import io
import threading
import time

import numpy as np
import openpyxl

from pacgui import Sample, Scene
from pacgui.files.scene_file import SavedScene, decode_scene, encode_scene
from pacgui.files.tables import parse_table
from pacgui.sample import MAX_POINTS
from tests.benchmarks.report import Table, duration


def timed_beside_a_window(call):
    """Return how long `call` takes in a thread, and the longest that it keeps another thread from running."""
    worker = threading.Thread(target=call)
    start = last = time.perf_counter()
    stall = 0.0
    worker.start()
    while worker.is_alive():
        time.sleep(0.002)
        stall, last = max(stall, time.perf_counter() - last), time.perf_counter()
    return time.perf_counter() - start, stall


def workbook_of(rows):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def refuse(data):
    try:
        parse_table(data)
    except ValueError:
        return
    raise AssertionError("the file should have been refused")


def cases():
    rng = np.random.default_rng()
    sample = Sample(rng.normal(size=(MAX_POINTS, 2)), rng.choice([1, -1], MAX_POINTS))
    rows = list(zip(*sample.points.T.tolist(), sample.labels.tolist(), strict=True))
    forms = {
        "CSV": "".join(f"{x},{y},{label}\n" for x, y, label in rows),
        "semicolons and decimal commas": "".join(f"{x};{y};{label}\r\n" for x, y, label in rows).replace(".", ","),
        "aligned spaces": "".join(f"{x:25} {y:25} {label:3}\n" for x, y, label in rows),
        "LIBSVM": "".join(f"{label} 1:{x} 2:{y}\n" for x, y, label in rows),
    }
    for name, text in forms.items():
        yield f"Read {name}", 1.5, lambda data=text.encode(): parse_table(data)  # noqa: B008
    workbook, too_long = workbook_of(rows), b"0,0,1\n" * 8_000_000
    yield "Read xlsx", 3.0, lambda: parse_table(workbook)
    yield "Refuse 8,000,000 rows", 1.0, lambda: refuse(too_long)
    saved = SavedScene(Scene(sample))
    data = encode_scene(saved)
    yield "Save a scene", 0.5, lambda: encode_scene(saved)
    yield "Open a scene", 0.5, lambda: decode_scene(data)


def run():
    table = Table(
        "Files of 200,000 points",
        "Full-precision coordinates, read from memory in a worker thread. The stall is the longest that another "
        "thread, such as the window's, has to wait meanwhile; its target is 100 ms.",
        ["Job", "Time", "Longest stall", "Allowed", "Target"],
    )
    for name, target, call in cases():
        seconds, stall = timed_beside_a_window(call)
        table.add(name, duration(seconds), duration(stall), duration(target), met=seconds <= target and stall <= 0.1)
    return [table]
