"""The `pacgui` command. Nothing heavy is imported until the arguments are known to need it."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from pacgui import __version__
from pacgui.files.disk import cause


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="pacgui", description="Statistical learning theory made visible.")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a table of points, or a .pacgui scene")
    source.add_argument("--example", metavar="NAME", help="a built-in scene")
    parser.add_argument("--class", dest="class_name", metavar="NAME", help="the hypothesis class, such as circle")
    parser.add_argument("--version", action="version", version=f"pacgui {__version__}")
    arguments = parser.parse_args(argv)
    try:
        scene = None
        if arguments.example or arguments.class_name:
            import pacgui

            scene = pacgui.example(arguments.example) if arguments.example else pacgui.Scene()
            if arguments.class_name:
                scene = scene.with_class(pacgui.hypothesis_class(arguments.class_name))
    except (ValueError, OSError) as error:
        print(f"pacgui: {cause(error)}", file=sys.stderr)
        return 1
    from pacgui.ui.launch import run

    return run(arguments.file, scene)
