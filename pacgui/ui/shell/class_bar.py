"""Choosing the hypothesis class, its options, and which of the best hypotheses to show."""

from dataclasses import replace
from functools import partial
from typing import Any, cast

import msgspec
from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from pacgui.classes import CLASSES, hypothesis_class
from pacgui.classes.base import HypothesisClass
from pacgui.classes.options import BaseOption
from pacgui.ui.kit.icons import class_icon
from pacgui.ui.kit.parts import Parts
from pacgui.ui.kit.theme import styling, theme, tint
from pacgui.ui.kit.widgets import Text, button, described, plain_tooltip, row, tab_through
from pacgui.ui.shell.learner_bar import class_role
from pacgui.ui.shell.option_controls import OptionControl, option_control
from pacgui.ui.state.document import Document
from pacgui.view import View
from pacgui.words import number

_TIE_RULES = {
    "balanced": "Fewest points inside, with the boundary midway between the labels",
    "tightest": "The smallest region that makes the fewest mistakes",
    "first": "The first best hypothesis in the class's order",
}
_WIDTH = 780  # of the list
_DESCRIPTION, _CLASS = (Qt.ItemDataRole.UserRole + offset for offset in (1, 2))


def capacity(H: HypothesisClass, view: View) -> str:
    d = "?" if view.hides("dimension") else number(H.vc_dimension)
    if H.size is None:
        return f"d = {d}"
    return f"d = {d}, N = " + ("?" if view.hides("dimension", "counts") else f"{H.size:,}")  # N limits d


def _group(H: HypothesisClass) -> str:
    if H.size is not None:
        return "Finite"
    return "On the line" if H.on_line else "Shapes in the plane" if H.is_shape else "Other regions in the plane"


class _ClassRow(QStyledItemDelegate):
    """A group's heading, or a class with its icon, title, description and VC dimension in columns."""

    def __init__(self, document: Document, picker: QComboBox) -> None:
        super().__init__(picker)
        self._document, self._picker = document, picker

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        """Rows give up their padding before the list has to scroll."""
        size = QSize(_WIDTH, 27) * theme().scale
        room = (self._picker.screen().availableGeometry().height() - 40) // max(self._picker.count(), 1)
        return QSize(size.width(), min(size.height(), max(room, QFontMetrics(theme().font()).height())))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        colors, rect = theme(), option.rect
        is_heading = index.data(_DESCRIPTION) is None
        if option.state & QStyle.StateFlag.State_Selected and not is_heading:
            painter.fillRect(rect, tint(colors.accent, 0.18))

        def write(text: str, left: int, color: str, bold: bool, align: Qt.AlignmentFlag) -> None:
            painter.setFont(colors.font(bold=bold))
            painter.setPen(QColor(color))
            place = rect.adjusted(round(left * colors.scale), 0, -10, 0)
            painter.drawText(place, align | Qt.AlignmentFlag.AlignVCenter, text)

        if is_heading:
            write(index.data(), 8, colors.muted, True, Qt.AlignmentFlag.AlignLeft)
            return
        side = rect.height() - 5
        class_icon(index.data(_CLASS)).paint(painter, rect.left() + 14, rect.top() + 2, side, side)
        write(index.data(), 46, colors.ink, False, Qt.AlignmentFlag.AlignLeft)
        write(index.data(_DESCRIPTION), 215, colors.muted, False, Qt.AlignmentFlag.AlignLeft)
        view = self._document.view
        if "dimension" in view.parts.get("bar", ("dimension",)):  # a lesson may not have taught d yet
            write(capacity(index.data(_CLASS), view), 0, colors.ink, False, Qt.AlignmentFlag.AlignRight)


class ClassBar(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._last = {name: hypothesis_class(name) for name in CLASSES}  # each class keeps its options
        self._boxes: dict[str, OptionControl] = {}
        self._shown: HypothesisClass | None = None
        self._learner: object = None

        self.picker = QComboBox(maxVisibleItems=30, minimumContentsLength=12)
        self.picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.picker.setObjectName("classPicker")
        self.picker.setAccessibleName("Hypothesis class")
        self.picker.setItemDelegate(_ClassRow(document, self.picker))
        self._list_classes()
        self._options = row()
        self._capacity = Text(wrap=False)
        self.why = button("Why?", "Show the picture that explains this VC dimension", self._show_why)
        self._tie_label = Text("Among ties", color="muted", wrap=False)
        self.tie_rule = described(
            QComboBox(), "Tie rule", "Many hypotheses make the fewest mistakes; pick which to show"
        )
        self.tie_rule.setObjectName("tieRule")
        self.tie_rule.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)

        self._role = Text(color="muted", wrap=False)
        choice = row(self._role, self.picker)
        choice.addLayout(self._options)
        ties = row(self._tie_label, self.tie_rule)
        ties.insertSpacing(0, 6)
        self.parts = Parts(document, "bar", self)
        add = partial(self.parts.add, small=True, controls=True)
        add("class", "Class", choice)
        add("dimension", "VC dimension", row(self._capacity, self.why))
        add("tie-rule", "Rule for ties", ties)
        self.setLayout(row(*self.parts))

        self._follow_scene()
        self._restyle()
        self.picker.currentIndexChanged.connect(self._choose_class)
        self.tie_rule.currentIndexChanged.connect(self._choose_tie_rule)
        document.changed.connect(self._follow_scene)
        document.view_changed.connect(self._follow_view)
        document.refused.connect(self._take_back)
        styling().changed.connect(self._restyle)

    def swap_memory(self, classes: dict[str, HypothesisClass]) -> dict[str, HypothesisClass]:
        """Let the picker offer these classes, and the others with their default options. Return those that it had."""
        had = self._last
        self._last = {name: hypothesis_class(name) if name in CLASSES else H for name, H in had.items()} | classes
        with QSignalBlocker(self.picker):
            self._list_classes()
        self._take_back()
        return had

    def _list_classes(self) -> None:
        model = cast(QStandardItemModel, self.picker.model())
        model.clear()
        for group in dict.fromkeys(map(_group, self._last.values())):
            heading = QStandardItem(group)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            model.appendRow(heading)
            for name, H in self._last.items():
                if _group(H) == group:
                    item = QStandardItem(H.title)
                    item.setData(name, Qt.ItemDataRole.UserRole)
                    item.setData(H.description, _DESCRIPTION)
                    item.setData(H, _CLASS)
                    model.appendRow(item)

    def _restyle(self) -> None:
        self.picker.setIconSize(QSize(20, 20) * theme().scale)
        self._fit_picker()
        self.picker.view().setMinimumWidth(round(_WIDTH * theme().scale))
        self.picker.setItemIcon(self.picker.currentIndex(), class_icon(self._document.scene.hypothesis_class))

    def _fit_picker(self) -> None:
        """A combo box measures itself once, and knows nothing of larger type."""
        words = QFontMetrics(theme().font()).horizontalAdvance(self.picker.currentText())
        self.picker.setMinimumWidth(words + self.picker.iconSize().width() + 34)

    def _follow_scene(self) -> None:
        scene = self._document.scene
        if self._shown != scene.hypothesis_class:
            self._show_class(scene.hypothesis_class)
        with QSignalBlocker(self.tie_rule):
            self.tie_rule.setCurrentText(scene.tie_rule)
        if self._learner != scene.learner:
            self._follow_view()

    def _show_class(self, H: HypothesisClass) -> None:
        with QSignalBlocker(self.picker), QSignalBlocker(self.tie_rule):
            if type(H) is not type(self._shown):
                self._offer_controls(H)
            is_listed = type(self._last.get(H.name)) is type(H)
            self._shown = self._last[H.name] = H
            if not is_listed:  # a user's own class, from Python
                self._list_classes()
            self.picker.setCurrentIndex(index := self.picker.findData(H.name))
            self.picker.setItemIcon(index, class_icon(H))
            self.picker.setItemData(index, H, _CLASS)
        self._fit_picker()
        self._follow_view()
        for name, value in H.options.items():
            with QSignalBlocker(self._boxes[name]):
                self._boxes[name].setValue(value)

    def _follow_view(self) -> None:
        H = self._document.scene.hypothesis_class
        self._learner = learner = self._document.scene.learner
        self._role.setText(class_role(learner))
        self._capacity.setVisible(learner.uses_class)
        self._capacity.setText(capacity(H, self._document.view))
        meaning = "d is the VC dimension: the most points that the class can label in every way."
        size = "\nN is the number of hypotheses in the class." * ("N" in self._capacity.text())
        described(self._capacity, "Capacity", meaning + size)
        # Shapes have their proofs in Shattering, and the opening screen stays as it is.
        has_picture = (H.on_line or not H.is_shape) and H.proof().picture is not None
        self.why.setVisible(has_picture and learner.uses_class and self._document.view.has_tabs)
        self.picker.setEnabled(self._document.view.has_tabs or "class" not in self._document.view.locked)
        has_room = self._document.medium != "projector" or self.parts.owner in self._document.view.parts
        for widget in (self._tie_label, self.tie_rule):
            widget.setVisible(len(H.tie_rules) > 1 and has_room and learner.facts(H).is_exact_minimizer)

    def _show_why(self) -> None:
        view, page = self._document.view, self._document.scene.hypothesis_class.proof().picture
        view = view.with_options("shattering", {**view.options.get("shattering", {}), "page": page})
        view = view.with_parts("shattering", None)
        self._document.set_view(msgspec.structs.replace(view, panel="shattering", canvas_alone=False))

    def _take_back(self) -> None:
        """Show the scene's class again, after a choice that was refused."""
        self._show_class(self._document.scene.hypothesis_class)

    def _offer_controls(self, H: HypothesisClass) -> None:
        self.picker.setToolTip(plain_tooltip(f"The hypothesis class: {H.description}"))
        while (item := self._options.takeAt(0)) is not None and (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        self._boxes = {option.name: option_control(option) for option in H.declared_options()}
        for option in H.declared_options():
            self._options.addWidget(Text(option.label, color="muted", wrap=False))
            self._options.addWidget(box := self._boxes[option.name])
            box.valueChanged.connect(partial(self._choose_option, option))
        tab_through(self.picker, *self._boxes.values(), self.tie_rule)
        self.tie_rule.clear()
        for index, rule in enumerate(H.tie_rules):
            self.tie_rule.addItem(rule)
            self.tie_rule.setItemData(index, _TIE_RULES[rule], Qt.ItemDataRole.ToolTipRole)

    def _choose_class(self) -> None:
        if (name := self.picker.currentData()) is not None:
            self._document.edit("Change class", self._document.scene.with_class(self._last[name]))

    def _choose_option(self, option: BaseOption[Any], value: object) -> None:
        scene = self._document.scene
        H = scene.hypothesis_class.with_options(**{option.name: value})
        self._document.edit(f"Change {option.label}", scene.with_class(H), gesture=("option", option.name))

    def _choose_tie_rule(self, index: int) -> None:
        scene = self._document.scene
        self._document.edit("Change tie rule", replace(scene, tie_rule=scene.hypothesis_class.tie_rules[index]))
