import pytest

from tests.ui.quick import make_quick


@pytest.fixture(autouse=True)
def _quick_window(request, monkeypatch):
    """Spare the window its pauses and long runs. The tests in e2e/ keep them, as do those marked `full_size`."""
    if "window" in request.fixturenames and not request.node.get_closest_marker("full_size"):
        make_quick(monkeypatch)
