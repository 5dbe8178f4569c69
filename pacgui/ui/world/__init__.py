"""The world in the window: its part of the Sample menu, the strip under the canvas, and its canvas layers."""

from typing import TYPE_CHECKING

from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.world.commands import Commands
from pacgui.ui.world.strip import WorldStrip

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow


def install(window: "MainWindow") -> WorldStrip:
    commands = Commands(window)
    window.document.once(lambda scene: bool(scene.world or scene.test), lambda: _add_layers(window.canvas))
    window.canvas.options.bind("error_region", commands.show_errors)
    window.canvas.options.bind("test_set", commands.show_test)
    strip = WorldStrip(commands)
    window.canvas_card.body.addWidget(strip)
    return strip


def _add_layers(canvas: Canvas) -> None:
    from pacgui.ui.world.handles import ComponentHandles, target_handles
    from pacgui.ui.world.layers import add_world_layers

    add_world_layers(canvas)
    canvas.add_layer(ComponentHandles(canvas))
    canvas.add_layer(target_handles(canvas))
