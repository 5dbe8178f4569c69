"""The named parts of a panel or of the canvas's side. The view decides which of them are visible."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from pacgui.ui.kit.widgets import Note, Text, vertical_layout
from pacgui.ui.state.document import Document
from pacgui.ui.state.jobs import pause_workers
from pacgui.view import ALL_ANSWERS, Answer

HIDDEN = "Hidden. Press U to reveal one answer. Press R for all."
_WITHHELD = "Hidden until you have answered."


class Part(QWidget):
    """A plot, a table, a readout or a group of controls. Its widgets go in `column`, and may still hide themselves."""

    def __init__(
        self, host: QWidget, name: str, title: str, in_small_form: bool, is_controls: bool, answers: tuple[Answer, ...]
    ) -> None:
        super().__init__(host)
        self.name, self.title = name, title
        self.in_small_form, self.is_controls = in_small_form, is_controls
        self.answers = answers  # those that it would give away
        self.is_offered = True  # among the choices; a view can list it either way
        self.companions: tuple[str, ...] = ()  # the controls that stay with it when it is chosen to stand alone
        self.content = QWidget()
        self.column = vertical_layout(self.content, spacing=4)
        self._layers = vertical_layout(self, self.content, spacing=0)
        self._cover: Text | None = None
        self._is_covered = False

    @property
    def cover(self) -> Text:
        """Stands in for the content while its answers are hidden. Most parts never need one."""
        if self._cover is None:
            self._cover = Text(HIDDEN, color="muted")
            self._cover.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._add_cover(self._cover)
        return self._cover

    @property
    def is_only_words(self) -> bool:
        widgets = self.content.findChildren(QWidget)
        has_table = any(
            isinstance(widget, Text) and widget.textFormat() == Qt.TextFormat.RichText for widget in widgets
        )
        return not has_table and all(isinstance(widget, Text | Note) for widget in widgets)

    def showEvent(self, event: QShowEvent) -> None:
        pause_workers()

    def set_cover(self, cover: Text) -> None:
        if self._cover is not None:
            self._cover.hide()
            self._cover.deleteLater()
        self._cover = cover
        self._add_cover(cover)

    def _add_cover(self, cover: Text) -> None:
        self._layers.addWidget(cover)
        cover.setVisible(self._is_covered)

    def set_covered(self, is_covered: bool, notice: str) -> None:
        """`notice` is for a cover that has no words of its own."""
        if is_covered and self.cover.text() in (HIDDEN, _WITHHELD):
            self.cover.setText(notice)
        if is_covered != self._is_covered:
            self._is_covered = is_covered
            self.content.setHidden(is_covered)
            self.cover.setVisible(is_covered)

    def page_height(self, width: int) -> int:
        """Return the height of its figure at this width. A part that knows better replaces this."""
        is_picture = bool(self.column.expandingDirections() & Qt.Orientation.Vertical)
        needed = max(self.content.heightForWidth(width), self.content.minimumSizeHint().height())
        return max(needed, round(0.75 * width)) if is_picture else needed


class Parts(QObject):
    changed = Signal()  # which parts are shown, or which answers are hidden

    def __init__(self, document: Document, owner: str, host: QWidget) -> None:
        super().__init__(host)
        self._document, self.owner, self._host = document, owner, host
        self._parts: dict[str, Part] = {}
        self.controls: dict[str, QWidget] = {}  # those that a lesson may point at and that edit no option, by key
        self._set_aside: Collection[str] = ()
        self._state = self._relevant_state()
        document.view_changed.connect(self._follow_view)

    def add(
        self,
        name: str,
        title: str,
        *items: QWidget | QLayout,
        small: bool = False,
        controls: bool = False,
        answers: tuple[Answer, ...] | None = None,
        kind: type[Part] = Part,
    ) -> Part:
        """Return a new part, for the caller to put in a layout. Its name is stored in files, so it never changes.

        Unless it holds only controls, it is taken to give every answer away.
        """
        answers = (() if controls else ALL_ANSWERS) if answers is None else answers
        self._parts[name] = part = kind(self._host, name, title, small, controls, answers)
        for item in items:
            part.column.addLayout(item) if isinstance(item, QLayout) else part.column.addWidget(item)
        self._apply(part)
        return part

    def __iter__(self) -> Iterator[Part]:
        return iter(self._parts.values())

    def __getitem__(self, name: str) -> Part:
        return self._parts[name]

    @property
    def is_large(self) -> bool:
        """A projector has no room for the large form, and offers its parts one at a time."""
        view = self._document.view
        return view.enlarged and view.panel == self.owner and self._document.medium != "projector"

    @property
    def is_small(self) -> bool:
        return not self.is_large and self.owner not in self._document.view.parts

    @property
    def choices(self) -> list[str]:
        """The parts that can be chosen to stand alone under the headline."""
        offered = (part for part in self if part.is_offered or self.shows(part.name))
        return [part.name for part in offered if not part.is_controls and part.name != "headline"]

    @property
    def overview(self) -> list[str]:
        """Those of the choices that make up the small form."""
        return [name for name in self.choices if self[name].in_small_form and name not in self._set_aside]

    @property
    def pictures(self) -> list[str]:
        """The choices but for notes, which alone would leave the panel nearly empty."""
        return [name for name in self.choices if name == self.chosen or not self[name].is_only_words]

    @property
    def lone_picture(self) -> str | None:
        """The picture of the small form, if it has just one."""
        shown = [name for name in self.overview if name in self.pictures]
        return shown[0] if len(shown) == 1 else None

    @property
    def chosen(self) -> str | None:
        listed = [name for name in self.choices if name in self._document.view.parts.get(self.owner, ())]
        return listed[0] if len(listed) == 1 else None

    def choose(self, name: str | None) -> None:
        """Put the panel beside the canvas, with just this part, or with None in its small form."""
        names = None if name is None else ("headline", name, *self[name].companions)
        view = self._document.view.with_parts(self.owner, names)
        self._document.set_view(replace(view, panel=self.owner, enlarged=False, canvas_alone=False))

    def toggle(self, name: str) -> None:
        shown = [part.name for part in self if self.shows(part.name) != (part.name == name)]
        self._document.set_view(self._document.view.with_parts(self.owner, shown))

    def set_aside(self, names: Collection[str]) -> None:
        """Keep these parts, such as those of other tabs, out of both forms. A view can still list them."""
        self._set_aside = names
        self._follow_view()

    def set_answers(self, name: str, answers: tuple[Answer, ...]) -> None:
        """Say anew what a part gives away, such as a headline that speaks of the current tab."""
        self._parts[name].answers = answers
        self._apply(self._parts[name])

    def shows(self, name: str) -> bool:
        part, listed = self._parts[name], self._document.view.parts.get(self.owner)
        if part.is_controls and self._document.medium == "page":
            return False
        is_in_form = (part.in_small_form or self.is_large) and name not in self._set_aside
        return is_in_form if listed is None else name in listed

    def _relevant_state(self) -> object:
        view = self._document.view
        answers = view.hidden_answers, view.revealed, view.revealed_of_class, self._document.withheld
        return self.is_large, view.parts.get(self.owner), view.has_tabs, answers, self._document.medium, self._set_aside

    def _follow_view(self) -> None:
        if (state := self._relevant_state()) != self._state:
            self._state = state
            for part in self:
                self._apply(part)
            self.changed.emit()

    def _apply(self, part: Part) -> None:
        part.set_covered(self._document.view.hides(*part.answers), _WITHHELD if self._document.withheld else HIDDEN)
        part.setHidden(not self.shows(part.name))
