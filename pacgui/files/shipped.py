"""Where the examples, lessons and icons that ship with pacgui lie."""

from importlib.resources import files
from pathlib import Path

RESOURCES = Path(str(files("pacgui.resources"))).resolve()
