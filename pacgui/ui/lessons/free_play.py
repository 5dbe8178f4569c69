"""The settings that belong to no scene or view. A step starts without the user's, and closing brings them back."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pacgui.ui.shell.window import MainWindow


def start_afresh(window: "MainWindow") -> None:
    window.class_bar.swap_memory({})
    window.learner_bar.swap_memory({})
    for group in (window.tools.label_actions, window.tools.tool_actions):
        group.actions()[0].trigger()


class FreePlay:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._classes = window.class_bar.swap_memory({})
        self._learners = window.learner_bar.swap_memory({})
        self._tools = [group.checkedAction() for group in (window.tools.label_actions, window.tools.tool_actions)]
        self._size = window.world.commands.size
        self._sides = window.sides.sizes()

    def restore(self) -> None:
        window = self._window
        window.class_bar.swap_memory(self._classes)
        window.learner_bar.swap_memory(self._learners)
        for action in self._tools:
            action.trigger()
        window.world.commands.size = self._size
        window.world.commands.size_changed.emit()
        self.restore_widths()

    def restore_widths(self) -> None:
        sides = self._window.sides
        sides.setSizes(self._sides if all(self._sides) else sides.property("shares"))
