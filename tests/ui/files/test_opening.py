from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtTest import QTest

import pacgui
from pacgui.files.examples import example_heading
from tests.ui.driver import LEFT, PLAIN, action, choose_class, click
from tests.ui.files.helpers import choose_path, dialog, message, open_text, points, use

INPUTS = Path(__file__).parents[2] / "files" / "tables" / "inputs"
TABLE = "age,height,ill\n10,140,yes\n30,180,no\n"
FLOWERS = "a,b,c,kind\n1,2,3,rose\n4,5,6,<b>lily</b>\n7,8,?,iris\n9,10,11,rose\n"


def test_a_table_keeps_the_class_fits_the_view_and_can_be_undone(window, tmp_path):
    choose_class(window, "rectangle")
    before, view, title = window.document.scene, window.canvas.camera.wanted, window.windowTitle()
    (tmp_path / "people.csv").write_text(TABLE)
    use(window, "Open", tmp_path / "people.csv")
    scene = window.document.scene
    assert (points(window), scene.axis_names) == ([[10, 140], [30, 180]], ("age", "height"))
    assert (scene.hypothesis_class.name, scene.origin) == ("rectangle", "imported")
    assert window.canvas.data_viewport.box.contains(scene.sample.points).all()
    assert window.windowTitle().startswith("people")
    assert not window.isWindowModified()
    window.document.history.undo()
    assert (window.document.scene, window.canvas.camera.wanted, window.windowTitle()) == (before, view, title)
    window.document.history.redo()
    assert window.canvas.data_viewport.box.contains(scene.sample.points).all()


def test_one_coordinate_switches_to_the_line(window, tmp_path):
    open_text(window, tmp_path / "line.txt", "0.5 1\n0.2 0\n")
    assert window.document.scene.hypothesis_class.on_line


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.csv", "x\n1\n", "Cannot open a.csv: line 2 has one value"),
        ("a.pacgui", '{"format": 1, "sce', "damaged"),
        ("renamed.txt", '{"format": 9}', "newer pacgui"),
    ],
)
def test_a_bad_file_gets_a_message_and_changes_nothing(window, tmp_path, name, text, words):
    click(window, (0.5, 0.02))
    before = window.document.scene
    open_text(window, tmp_path / name, text)
    assert words in message(window)
    assert window.document.scene is before
    assert dialog(window, "discardPrompt") is None


def test_a_missing_file_is_named(window, tmp_path):
    window.open(tmp_path / "gone.csv")
    window.settle()
    assert message(window) == "Cannot open gone.csv: No such file or directory."


def pick(window, box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())
    window.settle()


def test_the_preview_asks_for_columns_the_positive_label_and_bad_rows(window, tmp_path):
    before = window.document.scene
    open_text(window, tmp_path / "flowers.csv", FLOWERS)
    preview = dialog(window, "importPreview")
    assert (window.document.scene, preview.ok.text()) == (before, "Import 4 points")
    preview.positive.item(1).setCheckState(Qt.CheckState.Checked)
    preview.positive.item(0).setCheckState(Qt.CheckState.Unchecked)
    pick(window, preview.columns["x"], "b")  # which y had, so y takes a
    pick(window, preview.columns["x"], "c")
    assert "line 4 has '?' for c" in preview.problems.toPlainText()
    assert not preview.ok.isEnabled()
    preview.skip.click()
    window.settle()
    QTest.mouseClick(preview.ok, LEFT)
    assert (points(window), window.document.scene.sample.labels.tolist()) == ([[3, 1], [6, 4], [11, 9]], [-1, 1, -1])
    assert "Skipped 1 bad row" in message(window)


def test_canceling_the_preview_changes_nothing(window, tmp_path):
    before = window.document.scene
    open_text(window, tmp_path / "flowers.csv", FLOWERS)
    QTest.keyClick(dialog(window, "importPreview"), Qt.Key.Key_Escape)
    assert (dialog(window, "importPreview"), window.document.scene) == (None, before)


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # its other constructor is not in PySide6 6.11
def test_a_dropped_file_opens(window, tmp_path):
    (tmp_path / "a b.csv").write_text(TABLE)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(tmp_path / "a b.csv"))])
    place = window.canvas.mapTo(window, window.canvas.rect().center())
    for kind, position in ((QDragEnterEvent, place), (QDropEvent, QPointF(place))):
        QGuiApplication.sendEvent(window.windowHandle(), kind(position, Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    window.settle()
    assert points(window) == [[10, 140], [30, 180]]


def test_paste_and_copy_go_through_the_clipboard(window):
    QGuiApplication.clipboard().setText("1,5\t2\tTRUE\r\n3\t4\tFALSE\r\n")
    use(window, "Paste as the sample")
    assert (points(window), window.isWindowModified()) == ([[1.5, 2], [3, 4]], True)
    window.document.select([1])
    use(window, "Copy points")
    assert QGuiApplication.clipboard().text().split() == ["x", "y", "label", "3.0", "4.0", "-1"]
    use(window, "Paste and add to the sample")
    assert (points(window), window.document.selection.tolist()) == ([[1.5, 2], [3, 4], [3, 4]], [2])
    QGuiApplication.clipboard().setText("hello")
    use(window, "Paste as the sample")
    assert "no rows of numbers" in message(window)


def submenu_item(window, title, text):
    menu = action(window, title).menu()
    menu.aboutToShow.emit()
    [item] = [each for each in menu.actions() if each.text() == text]
    return item


def test_examples_and_recent_files_open_from_their_menus(window, tmp_path):
    open_text(window, tmp_path / "a&b.csv", TABLE)
    submenu_item(window, "Examples", example_heading("xor")[0]).trigger()
    window.settle()
    assert (window.document.scene, window.document.file.path) == (pacgui.example("xor"), None)
    submenu_item(window, "Open recent", "a&&b.csv").trigger()
    window.settle()
    assert len(points(window)) == 2


def test_a_second_table_can_be_asked_for(window, tmp_path):
    (tmp_path / "test.csv").write_text(TABLE)
    before, readings = window.document.scene, []
    window.files.reader.ask_for_table("Open a test set", readings.append)
    choose_path(window, tmp_path / "test.csv")
    assert ([len(reading.sample) for reading in readings], window.document.scene) == ([2], before)


def open_trees(window):
    window.open(INPUTS / "trees_train.csv")
    dialog(window, "importPreview").ok.click()
    window.settle()


def test_a_test_set_is_read_as_the_sample_was_and_can_be_shown_and_exported(window, tmp_path):
    open_trees(window)
    use(window, "Open a test set", INPUTS / "trees_test.csv")
    test = window.document.scene.test
    assert test.labels.tolist() == [-1, -1, 1, 1]

    def legend():
        return [key.text for layer in window.canvas.layers for key in layer.legend()]

    assert "test +" not in legend()
    use(window, "Show the test set")
    assert {"test +", "test −"} <= set(legend())
    submenu_item(window, "Export table", "&Test set…").trigger()
    choose_path(window, tmp_path / "out.csv")
    assert pacgui.read_sample(tmp_path / "out.csv") == test


def test_added_points_are_read_as_the_sample_was_after_an_undo(window, tmp_path):
    open_trees(window)
    open_text(window, tmp_path / "people.csv", TABLE)
    window.document.history.undo()
    QGuiApplication.clipboard().setText("kind,y,x\nfir,0.1,0.4\n")
    use(window, "Paste and add to the sample")
    assert (points(window)[-1], window.document.scene.sample.labels[-1]) == ([0.4, 0.1], -1)


def test_the_preview_takes_one_label_against_another(window):
    window.open(INPUTS / "digit_first.txt")
    preview = dialog(window, "importPreview")
    [five] = preview.negative.findItems("5  (3)", Qt.MatchFlag.MatchExactly)
    five.setCheckState(Qt.CheckState.Checked)
    window.settle()
    preview.ok.click()
    assert window.document.scene.sample.labels.tolist() == [1, -1] * 3


def test_the_preview_takes_labels_from_a_second_file(window):
    window.open(INPUTS / "pair_x.txt")
    preview = dialog(window, "importPreview")
    pick(window, preview.columns["label"], "from another file…")
    choose_path(window, INPUTS / "pair_y.txt")
    preview.ok.click()
    assert window.document.scene.sample == pacgui.read_sample(INPUTS / "table.npy")


def test_the_preview_transposes(window, tmp_path):
    open_text(window, tmp_path / "wide.csv", "1,2,3,4,5,6,7\n7,5,6,3,1,2,9\na,b,a,b,a,b,b\n")
    preview = dialog(window, "importPreview")
    preview.transpose.click()
    window.settle()
    preview.ok.click()
    assert (points(window)[-1], window.document.scene.sample.positive.sum()) == ([7, 9], 3)


def test_a_planar_table_returns_to_the_class_that_was_used_in_the_plane(window, tmp_path):
    choose_class(window, "rectangle")
    open_text(window, tmp_path / "line.txt", "0.5 1\n0.2 0\n")
    open_text(window, tmp_path / "people.csv", TABLE)
    assert window.document.scene.hypothesis_class.name == "rectangle"


def test_columns_that_were_left_out_are_named(window, tmp_path):
    header = "@attribute age numeric\n@attribute smoker {yes,no}\n@attribute class numeric\n@data\n"
    open_text(window, tmp_path / "a.arff", header + "31,yes,1\n45,no,1\n52,yes,0\n")
    assert message(window) == "Read 3 points. Left out 1 column: smoker."


def test_a_table_without_labels_offers_a_second_file_and_no_import(window, tmp_path):
    (tmp_path / "y.txt").write_text("1\n-1\n1\n")
    open_text(window, tmp_path / "x.txt", "0.12 0.81\n0.35 0.64\n0.58 0.93\n")
    preview = dialog(window, "importPreview")
    assert (preview.request.text(), preview.ok.isEnabled()) == ("No column looks like a label.", False)
    assert (preview.open_labels.isDefault(), preview.columns["label"].currentText()) == (True, "")
    preview.open_labels.click()
    choose_path(window, tmp_path / "y.txt")
    assert (preview.ok.isDefault(), preview.open_labels.isVisible()) == (True, False)
    preview.ok.click()
    assert points(window) == [[0.12, 0.81], [0.35, 0.64], [0.58, 0.93]]


def test_a_column_that_does_not_look_like_a_label_can_still_be_chosen(window, tmp_path):
    open_text(window, tmp_path / "x.txt", "0.12 0.81\n0.35 0.64\n0.58 0.93\n")
    preview = dialog(window, "importPreview")
    pick(window, preview.columns["label"], "column 1")
    preview.ok.click()
    assert points(window) == [[0.81, 0], [0.64, 0], [0.93, 0]]


@pytest.mark.parametrize(("names", "labels"), [("mass,y", ["mass (x)", "y"]), ("x (%),rain", ["x (%)", "rain (y)"])])
def test_a_named_axis_says_whether_it_is_x_or_y(window, tmp_path, names, labels):
    open_text(window, tmp_path / "a.csv", f"{names},label\n3,4,1\n5,6,-1\n")
    assert [window.canvas.plotItem.getAxis(side).labelText for side in ("bottom", "left")] == labels
