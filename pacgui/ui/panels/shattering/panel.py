"""Shattering: the labelings of these points, both halves of the class's VC proof, and its growth."""

import math
from collections.abc import Sequence

from pacgui.ui.canvas.canvas import Canvas
from pacgui.ui.kit.widgets import Tabs
from pacgui.ui.panels.panel import NextAnswer, Panel
from pacgui.ui.panels.shattering.growth import GrowthPage
from pacgui.ui.panels.shattering.halves import LowerBoundPage, UpperBoundPage
from pacgui.ui.panels.shattering.labelings import LabelingsPage
from pacgui.ui.panels.shattering.lifting import LiftingPage
from pacgui.ui.panels.shattering.options import ShatteringOptions
from pacgui.ui.panels.shattering.page import Page
from pacgui.ui.panels.shattering.wave import WavePage
from pacgui.ui.state.document import Document

_PAGES = LabelingsPage, LowerBoundPage, UpperBoundPage, GrowthPage, LiftingPage, WavePage
_LOWER, _UPPER = 1, 2


class ShatteringPanel(Panel):
    name = "shattering"
    title = "Shattering"
    question = LabelingsPage.question
    shares_workspace = True

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document, canvas)
        self.options = self.use_options(ShatteringOptions)
        self._class = document.scene.hypothesis_class
        self._picture = self._class.proof().picture
        self.tabs = Tabs("Shattering topic")
        self.body.insertWidget(1, self.parts.add("tabs", "Tabs", self.tabs, controls=True))
        self.pages: dict[str, Page] = {kind.name: kind(self, self.options) for kind in _PAGES}
        for page in self.pages.values():
            self.tabs.setTabData(index := self.tabs.addTab(page.title), page.name)
            self.tabs.setTabToolTip(index, page.purpose)
            page.lead_changed.connect(self._show_lead)
        self.body.addStretch(0)
        self.tabs.currentChanged.connect(self._list_chosen_page)  # before the option follows the tab
        self.options.bind("page", self.tabs)
        self.options.changed.connect(self._turn_page)
        self.parts.changed.connect(self._follow_parts)
        document.selection_changed.connect(self._follow_selection)
        canvas.options.changed.connect(self.schedule_refresh)  # its letters
        self._turn_page()
        self._follow_parts()

    @property
    def page(self) -> Page:
        """The page that the headline and the table speak of."""
        chosen = self.pages[self.options.value.page]
        return next((page for page in (chosen, *self.pages.values()) if page.is_shown), chosen)

    def refresh(self) -> None:
        self._follow_class()
        self._name_tabs()
        for page in self.pages.values():
            if page.is_shown or page is self.page:
                page.refresh()

    def restyle(self) -> None:
        for page in self.pages.values():
            page.restyle()

    def retract(self) -> None:
        for page in self.pages.values():
            page.retract()

    def table(self) -> Sequence[Sequence[object]] | None:
        return self.page.table()

    def next_answer(self) -> NextAnswer | None:
        return next(filter(None, (page.next_answer() for page in self.pages.values() if page.is_shown)), None)

    def _follow_selection(self) -> None:
        if self.document.view.revealed:  # what was revealed of some points is hidden for others
            self._follow_parts()

    def _name_tabs(self) -> None:
        d = self.document.scene.hypothesis_class.vc_dimension
        is_hidden = self.document.view.hides(*LowerBoundPage.answers)
        if is_hidden:
            texts = LowerBoundPage.title, UpperBoundPage.title
        else:
            texts = (f"Why d ≥ {d}", f"Why d < {d + 1}") if math.isfinite(d) else ("Why d = ∞", UpperBoundPage.title)
        for index, text in zip((_LOWER, _UPPER), texts, strict=True):
            if text != self.tabs.tabText(index):
                self.tabs.setTabText(index, text)
        for index, page in enumerate(self.pages.values()):
            is_wanted = page.name == self._picture if page.is_for_some_classes else True
            is_wanted &= index != _UPPER or is_hidden or math.isfinite(d)
            for name in page.part_names:
                self.parts[name].is_offered = page.is_shown if self.parts[name].is_controls else is_wanted
            # A call that changes nothing makes Qt forget to lay out the tabs for an earlier one.
            if (is_visible := is_wanted or index == self.tabs.currentIndex()) != self.tabs.isTabVisible(index):
                self.tabs.setTabVisible(index, is_visible)

    def _follow_class(self) -> None:
        """Leave a page that explained the last class, and does not explain this one."""
        if (H := self.document.scene.hypothesis_class) != self._class:
            before, self._class, self._picture = self._picture, H, H.proof().picture
            if before is not None and before != self._picture:
                following = self._picture or LowerBoundPage.name
                if before in self.document.view.parts.get(self.name, ()):
                    self._list_page(following)
                if before == self.options.value.page:
                    self.options.set(page=following)

    def _list_chosen_page(self, index: int) -> None:
        """A list of parts overrides the page, so a tab that the user chooses has to change the list."""
        if (name := self.tabs.tabData(index)) != self.options.value.page:
            self._list_page(name)

    def _list_page(self, name: str) -> None:
        if (listed := (view := self.document.view).parts.get(self.name)) is not None:
            of_pages = {part for page in self.pages.values() for part in page.part_names}
            kept = [each for each in listed if each not in of_pages]
            self.document.set_view(view.with_parts(self.name, [*kept, name, *self.parts[name].companions]))

    def _turn_page(self) -> None:
        others = [page for page in self.pages.values() if page.name != self.options.value.page]
        self.parts.set_aside([name for page in others for name in page.part_names])

    def _follow_parts(self) -> None:
        for page in self.pages.values():
            page.cover()
            if page.is_shown or page is self.page:
                page.follow_view()
            else:
                page.retract()
        self._name_tabs()
        self._show_lead()

    def _show_lead(self) -> None:
        page = self.page
        self.parts["headline"].cover.setText(page.question)
        self.parts.set_answers("headline", () if page.is_revealed else page.answers)
        self.headline.setText(page.lead)
