import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QPoint, Qt
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtTest import QTest

from pacgui import Sample, Scene, example, hypothesis_class
from pacgui.theory.obstructions import refutation
from pacgui.theory.shattering import decode_labelings
from pacgui.ui.panels.shattering.gallery import MOST_PRINTED
from pacgui.view import ALL_ANSWERS, View
from pacgui.work import Stop
from tests.ui import driver
from tests.ui.panels.reading import offered, words_in

SQUARE = [(0.2, 0.2), (0.8, 0.8), (0.2, 0.8), (0.8, 0.2)]
DIAGONAL, BOTTOM = 0b0011, 0b1001
LABELINGS, SHATTERED, NO_MORE, GROWTH, LIFTING, WAVE = range(6)


@pytest.fixture
def panel(window):
    return window.workspaces.reveal("shattering")


def load(window, points, name="half-plane", **options):
    driver.load(window, Scene(Sample(points, np.ones(len(points))), hypothesis_class(name, **options)))


def scattered(count):
    return np.random.default_rng(count).random((count, 2))


def turn_to(window, panel, tab):
    QTest.mouseClick(panel.tabs, driver.LEFT, pos=panel.tabs.tabRect(tab).center())
    window.settle()
    return panel.page


def push(window, button):
    QTest.mouseClick(button, driver.LEFT)
    window.settle()


def pick(window, panel, code):
    gallery = panel.page.gallery
    place = gallery.state.codes.tolist().index(code)
    gallery.reveal(place)
    QTest.mouseClick(gallery.viewport(), driver.LEFT, pos=gallery.cell(place).center().toPoint())
    window.settle()


def show_only(window, panel, index):
    QTest.keyClick(panel.page.filter, Qt.Key.Key_End if index == 0 else Qt.Key.Key_Home)
    QTest.keyClick(panel.page.filter, "api"[index])
    window.settle()


def previewed(window):
    """Return the rows and labels that the canvas shows in place of the sample's."""
    subject = offered(window)
    return subject and subject.labeling and tuple(part.tolist() for part in subject.labeling)


def sketched(window, panel):
    """Return the witness on the canvas, or the figures of a reason."""
    [layer] = [layer for layer in window.canvas.layers if hasattr(layer, "sketches")]
    figures = [shape.region for page in panel.pages.values() for shape in layer.sketches.get(page.preview, ())]
    subject = offered(window)
    return figures + ([subject.hypothesis] if subject and subject.hypothesis else [])


def check_witnesses(state):
    listed = state.listing.listed
    for code, witness in state.witnesses.items():
        assert np.array_equal(witness.hypothesis.contains(listed.points), decode_labelings(code, len(listed)))


def test_the_verdict_is_of_the_selection_or_else_the_sample(window, panel):
    driver.load(window, example("xor"))
    assert panel.objectName() == "shatteringPanel"
    assert panel.headline.text() == "14 of 16 labelings: not shattered"
    assert panel.page.scope.text() == "On these 4 points. The class has VC dimension 3."
    assert sum(row[-1] for row in panel.table()[1:]) == 14
    window.document.select([0, 1, 3])
    window.settle()
    assert panel.headline.text() == "8 of 8 labelings: shattered"
    assert "these 3 selected points" in panel.page.scope.text()
    load(window, [])
    assert panel.headline.text().startswith("Add points")


@pytest.mark.full_size
def test_the_gallery_follows_a_dragged_point(window, panel):
    load(window, SQUARE)
    show_only(window, panel, 2)
    assert sorted(panel.page.gallery.state.codes) == [0b0011, 0b1100]
    driver.drag(window, (0.8, 0.8), (0.35, 0.35))
    window.settle()
    assert sorted(panel.page.gallery.state.codes) == [0b0010, 0b1101]


@pytest.mark.full_size
def test_a_drag_keeps_the_scroll_position_and_never_shows_a_blank_or_wrong_witness(window, panel):
    points = scattered(12).round(2)
    load(window, points, "circle")
    gallery, states = panel.page.gallery, []
    gallery.verticalScrollBar().setValue(7)
    window.settle()
    gallery.changed.connect(lambda: states.append((gallery.state, gallery.on_screen())))
    driver.drag(window, points[0], points[0] + 0.04)
    window.settle()
    assert gallery.verticalScrollBar().value() == 7
    assert states[0][0].borrowed
    assert not states[-1][0].borrowed
    for state, places in states:
        assert set(state.witnesses) == set(state.codes[places])
        check_witnesses(state)


def test_sixteen_points_scroll_to_the_end_with_witnesses_only_on_screen(window, panel):
    load(window, scattered(16), "memorizer")
    gallery = panel.page.gallery
    assert len(set(gallery.state.codes.tolist())) == 65_536
    QTest.keyClick(gallery, Qt.Key.Key_End)
    window.settle()
    assert gallery.on_screen().stop == 65_536
    assert set(gallery.state.codes[gallery.on_screen()]) <= set(gallery.state.witnesses)
    assert len(gallery.state.witnesses) < 50
    check_witnesses(gallery.state)


def test_a_click_previews_and_apply_is_one_undo_step(window, panel):
    load(window, [(0.5, 0.9), *SQUARE])
    window.document.select([1, 2, 3, 4])
    window.settle()
    before = window.document.scene
    pick(window, panel, BOTTOM)
    assert previewed(window) == ([1, 2, 3, 4], [1, -1, -1, 1])
    assert [region.predict(SQUARE).tolist() for region in sketched(window, panel)] == [[1, -1, -1, 1]]
    assert window.document.scene is before
    push(window, panel.page.apply)
    assert window.document.scene.sample.labels.tolist() == [1, 1, -1, -1, 1]
    assert (previewed(window), sketched(window, panel)) == (None, [])
    window.document.history.undo()
    assert window.document.scene == before


def test_an_impossible_labeling_shows_why_until_a_drag_makes_it_possible(window, panel):
    load(window, [*SQUARE, (0.5, 0.95)])
    pick(window, panel, DIAGONAL)
    assert panel.page.preview.finding.blamed.tolist() == [0, 1, 2, 3]
    assert "crosses the other" in panel.page.caption.text()
    assert len(sketched(window, panel)) == 2
    driver.drag(window, (0.8, 0.8), (0.3, 0.3))
    window.settle()
    assert panel.page.caption.text().startswith("Possible")
    assert sketched(window, panel)[0].predict(window.document.scene.sample.points).tolist() == [1, 1, -1, -1, -1]


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda window, panel: driver.press(window, Qt.Key.Key_Escape),
        lambda window, panel: QTest.keyClick(panel.page.gallery, Qt.Key.Key_Escape),
        lambda window, panel: QTest.mouseClick(panel.page.back, driver.LEFT),
        lambda window, panel: window.document.edit_sample("", window.document.scene.sample.flipped([0])),
        lambda window, panel: driver.action(window, "Delete points").trigger(),
        lambda window, panel: driver.click(window, (0.5, 0.5)),
        lambda window, panel: window.document.select([0, 1]),
        lambda window, panel: window.document.edit("", window.document.scene.with_class(hypothesis_class("stump"))),
    ],
)
@pytest.mark.full_size
def test_a_preview_ends_at_once_when_it_would_mislead(window, panel, interrupt):
    load(window, SQUARE)
    window.document.select(range(4))
    window.settle()
    pick(window, panel, DIAGONAL)
    interrupt(window, panel)
    assert (previewed(window), sketched(window, panel)) == (None, [])
    window.settle()
    assert (previewed(window), panel.options.value.labeling) == (None, "")


def test_the_gallery_works_from_the_keyboard(window, panel):
    load(window, SQUARE)
    window.document.select(range(4))
    window.settle()
    gallery = panel.page.gallery
    gallery.setFocus()
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Right):
        QTest.keyClick(gallery, key)
    assert previewed(window)[1] == [-1, 1, -1, -1]
    QTest.keyClick(gallery, Qt.Key.Key_Return)
    assert window.document.scene.sample.labels.tolist() == [-1, 1, -1, -1]
    QTest.keyClick(gallery, Qt.Key.Key_Space)
    QTest.keyClick(gallery, Qt.Key.Key_Escape)
    assert (previewed(window), len(window.document.selection)) == (None, 4)
    QTest.keyClick(gallery, Qt.Key.Key_Escape)
    assert not len(window.document.selection)


def test_pointing_at_a_point_rings_it_in_the_thumbnails(window, panel):
    load(window, SQUARE)
    plain = panel.page.gallery.grab().toImage()
    window.document.point_at([2])
    assert panel.page.gallery.grab().toImage() != plain


@pytest.mark.parametrize(
    ("size", "headline"),
    [(100, "9,902 of 2¹⁰⁰ labelings: not shattered"), (1500, "1,500 points: not shattered, since d = 3")],
)
def test_a_large_sample_gets_a_verdict_a_hint_and_a_picture(window, panel, size, headline):
    load(window, scattered(size))
    assert panel.headline.text() == headline
    assert "Select up to 16" in panel.page.note.text()
    assert len(panel.page.gallery.state.witnesses) == 14


def test_the_largest_shattered_subset_is_selected(window, panel):
    load(window, [(0.5, 0.5), *SQUARE], "convex")
    push(window, panel.page.largest)
    assert window.document.selection.tolist() == [1, 2, 3, 4]
    assert panel.headline.text() == "16 of 16 labelings: shattered"
    assert "no 5 points of this sample" in panel.page.note.text()


@pytest.mark.parametrize(("name", "size"), [("triangle", 7), ("convex", 5)])
def test_laying_out_shattered_points_is_an_edit_that_fits_the_view(window, panel, name, size):
    load(window, np.array(SQUARE) + 100, name)
    before = window.document.scene
    push(window, turn_to(window, panel, SHATTERED).lay_out)
    assert window.canvas.data_viewport.box.contains(window.document.scene.sample.points).all()
    turn_to(window, panel, LABELINGS)
    assert panel.headline.text() == f"{2**size} of {2**size} labelings: shattered"
    window.document.history.undo()
    assert window.document.scene == before


def test_the_argument_is_shown_on_the_users_own_points(window, panel):
    load(window, example("diamond").sample.points, "rectangle")
    page = turn_to(window, panel, NO_MORE)
    assert panel.headline.text() == "No 5 points are shattered: d < 5."
    assert page.note.text().startswith("Add 1 more point")
    driver.click(window, (0.5, 0.5))
    window.settle()
    assert previewed(window) == ([0, 1, 2, 3, 4], [1, 1, 1, 1, -1])
    assert "box of the +" in page.note.text()
    assert sketched(window, panel)[0].contains(window.document.scene.sample.points).all()
    driver.press(window, Qt.Key.Key_Escape)
    driver.drag(window, (0.5, 0.5), (0.52, 0.5))
    window.settle()
    assert previewed(window) is None
    page.on_canvas.click()
    window.settle()
    assert previewed(window) is not None


def test_the_growth_plot_rings_the_cause_of_a_low_count_until_it_is_moved(window, panel):
    load(window, [(0.5, 0.95), *SQUARE], "circle")
    page = turn_to(window, panel, GROWTH)
    assert "one circle" in page.note.text()
    assert panel.page.preview.finding.blamed.tolist() == [1, 2, 3, 4]
    assert panel.table()[5][:5] == (5, 32, 25, 26, 26)
    driver.drag(window, (0.8, 0.2), (0.7, 0.27))
    window.settle()
    assert panel.table()[5][2] == 26
    assert sketched(window, panel) == []


@pytest.mark.parametrize("name", ["convex", "polynomial", "stump", "intervals", "grid-threshold"])
def test_every_page_has_a_sentence_a_picture_and_a_table(window, panel, name):
    load(window, scattered(8).round(2), name)
    for tab in filter(panel.tabs.isTabVisible, range(4)):
        turn_to(window, panel, tab)
        assert panel.headline.text()
        assert not panel.grab().isNull()
        assert len(panel.table()) > 1


def test_the_gallery_exports_as_vectors(window, panel):
    load(window, SQUARE)
    file, svg = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(file)
    with QPainter(svg) as painter:
        panel.page.gallery.viewport().render(painter, QPoint())
    assert file.data().data().count(b"<path") >= 16 * 4
    assert b"<image" not in file.data().data()


def show(window, parts=None, hidden=(), **options):
    view = View(panel="shattering", enlarged=parts is None, hidden_answers=hidden)
    window.document.set_view(view.with_parts("shattering", parts).with_options("shattering", options))
    window.settle()


def test_the_opening_screen_has_at_most_ten_words_a_panel(window):
    for panel in window.workspaces.panels[:2]:
        assert 4 < len(words_in(panel).split()) <= 10


def test_selecting_one_point_changes_neither_the_gallery_nor_the_preview(window, panel):
    load(window, SQUARE)
    pick(window, panel, DIAGONAL)
    window.document.select([2])
    window.settle()
    assert panel.headline.text() == "14 of 16 labelings: not shattered"
    assert previewed(window) == ([0, 1, 2, 3], [1, 1, -1, -1])


def test_the_view_holds_the_preview_and_a_new_view_forgets_it(window, panel):
    load(window, SQUARE)
    show(window, labeling="+--+", filter="possible")
    assert offered(window).hypothesis.predict(SQUARE).tolist() == [1, -1, -1, 1]
    window.workspaces.switch_to("compare")
    assert previewed(window) is None
    window.workspaces.switch_to("explore")
    window.settle()
    assert previewed(window) == ([0, 1, 2, 3], [1, -1, -1, 1])
    show(window, labeling="+--+", page="lower-bound")
    assert previewed(window) is None
    show(window, labeling="+-")  # of other points
    assert (previewed(window), panel.page.gallery.count) == (None, 16)


def test_the_room_guesses_at_a_labeling_before_it_is_revealed(window, panel):
    load(window, SQUARE)
    show(window, hidden=ALL_ANSWERS, filter="impossible")
    gallery = panel.page.gallery
    assert gallery.count == 16
    with_half_planes = gallery.grab().toImage()
    load(window, SQUARE, "convex")  # which shatter the square
    show(window, hidden=ALL_ANSWERS)
    assert gallery.grab().toImage() == with_half_planes
    load(window, SQUARE)
    show(window, hidden=ALL_ANSWERS)
    for code in (BOTTOM, DIAGONAL):
        pick(window, panel, code)
        assert previewed(window) is not None
        assert sketched(window, panel) == []
        assert "possible" not in words_in(panel).lower()
    window.document.change_view(
        hidden_answers=(), options={**window.document.view.options, "canvas": {"letters": True}}
    )
    window.settle()
    assert offered(window).caption == "This labeling is impossible."
    assert panel.page.caption.text().startswith("Impossible for A, B, C, D.")
    window.document.change_view(hidden_answers=ALL_ANSWERS)
    assert (sketched(window, panel), panel.page.caption.text()) == ([], "")


@pytest.mark.parametrize("page", ["gallery", "lower-bound", "upper-bound", "growth"])
def test_no_page_gives_a_hidden_answer_away(window, panel, page):
    load(window, scattered(9), "triangle")
    show(window, page=page)
    assert "7" in words_in(panel)
    window.document.change_view(hidden_answers=ALL_ANSWERS)
    window.settle()
    assert set(words_in(panel)) & set("0123456789∞") <= {"9"}
    assert (previewed(window), sketched(window, panel)) == (None, [])


def test_the_number_of_points_in_the_thumbnails_does_not_give_d_away(window, panel):
    for name in ("half-plane", "rectangle"):
        load(window, scattered(20), name)
        show(window, hidden=("dimension",))
        assert "just 4 of the 20 points" in words_in(panel)


def test_growth_stands_alone_and_gives_its_values(window, panel):
    load(window, [(x, 0) for x in range(5)], "intervals", k=2)
    show(window, parts=("headline", "growth", "growth-table"))
    assert panel.page.plot.isVisible()
    assert not panel.pages["gallery"].gallery.isVisible()
    assert panel.headline.text() == "From m = 5 on, some labeling is impossible."
    assert "2ᵐ 2 4 8 16 32 64" in words_in(panel)
    assert "these points 2 4 8 16 31" in words_in(panel)


@pytest.mark.parametrize(
    ("size", "drawn", "caption"), [(6, 64, "The 64 labelings"), (12, 24, "24 of the 134 possible")]
)
def test_a_figure_holds_the_whole_gallery_or_says_what_it_holds(window, panel, size, drawn, caption):
    load(window, scattered(size))  # half-planes give m points m² − m + 2 labelings
    window.document.set_medium("page")
    show(window, parts=("gallery",))
    gallery = panel.page.gallery
    gallery.setFixedSize(380, gallery.page_height(380))
    window.settle()
    assert len(gallery.on_screen()) == drawn <= MOST_PRINTED
    assert all(gallery.viewport().rect().toRectF().contains(gallery.cell(place)) for place in range(drawn))
    assert gallery.cell(0).width() >= 40
    assert {code for code in gallery.state.codes[:drawn] if gallery.state.listing.possible[code]} <= set(
        gallery.state.witnesses
    )
    assert panel.page.caption.text().startswith(caption)


def test_the_headline_alone_follows_the_points(window, panel):
    show(window, parts=("headline",))
    load(window, SQUARE)
    assert panel.headline.text() == "14 of 16 labelings: not shattered"


def visible_tabs(panel):
    return [panel.tabs.tabData(index) for index in range(panel.tabs.count()) if panel.tabs.isTabVisible(index)]


@pytest.mark.parametrize("labels", [[1, 1, -1, -1], [-1, -1, 1, 1]])
def test_the_upper_bound_keeps_your_own_labels_if_they_are_impossible(window, panel, labels):
    driver.load(window, Scene(Sample(SQUARE, labels), hypothesis_class("half-plane")))
    assert turn_to(window, panel, NO_MORE).picture.finding.labels.tolist() == labels
    recipe = refutation(panel.page.picture.finding.subset.shattering(Stop())).tolist()
    assert ("your own labels" in panel.page.argument.text()) == (labels != recipe)


def test_turning_omega_gives_every_labeling_and_the_page_follows_the_class(window, panel):
    load(window, SQUARE, "sine")
    assert visible_tabs(panel) == ["gallery", "lower-bound", "growth", "wave"]
    page, said = turn_to(window, panel, WAVE), set()
    for stop in range(0, page.slider.maximum() + 1, 5):
        page.slider.setValue(stop)
        sines = np.sin(np.pi * panel.options.value.frequency * np.array([1 / 16, 1 / 8, 1 / 4, 1 / 2]))
        said.add(signs := " ".join("+" if value > 0 else "−" for value in sines))
        assert panel.headline.text().endswith(signs)
    assert len(said) == 16

    load(window, SQUARE, "dudley", terms=("1", "xy"))
    assert (panel.page.name, visible_tabs(panel)[-2:]) == ("lifting", ["growth", "lifting"])
    assert "lifts to (1, xy)" in panel.page.argument.text()
    assert panel.page.argument.text().endswith("d = 2.")
    assert panel.page.picture.lifted.region == window.document.fitting.current.hypothesis
    assert offered(window) is None
    load(window, SQUARE, "ring")
    assert (panel.page.name, visible_tabs(panel)[-1]) == ("lower-bound", "growth")
    assert not {"lifting", "wave"} & set(panel.parts.choices)
    assert offered(window) is None


def test_points_past_the_limit_of_the_sines_get_a_reason_in_place_of_a_gallery(window, panel):
    load(window, [(1e9 + 0.1, 0), (1e9 + 0.2, 0)], "sine")
    assert "lower the max frequency" in panel.headline.text()
