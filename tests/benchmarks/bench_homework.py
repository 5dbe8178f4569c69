"""Grading a class's homework."""

import secrets
import tempfile
from pathlib import Path

from pacgui.lessons.course import EXAMPLE_HOMEWORK
from pacgui.lessons.homework import SUFFIX, encode_hand_in
from tests.benchmarks.bench_interfaces import command_seconds
from tests.benchmarks.report import Table, duration
from tests.lessons.test_homework import LESSON, right_responses


def run():
    table = Table(
        "Grading",
        "`pacgui grade` on the example homework, start-up included. Each hand-in has a new name and all five answers.",
        ["Hand-ins", "Time"],
    )
    for count in (1, 100):
        with tempfile.TemporaryDirectory() as folder:
            for name in (secrets.token_hex(4) for _ in range(count)):
                (Path(folder) / f"{name}{SUFFIX}").write_bytes(encode_hand_in(LESSON, name, right_responses(name)))
            table.add(count, duration(command_seconds("grade", EXAMPLE_HOMEWORK, folder, patience=600)))
    return [table]
