import csv
import re
from contextlib import closing
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontInfo, QGuiApplication, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtTest import QTest

import pacgui
from pacgui.figures import Renderer
from pacgui.ui.files import flattener
from pacgui.ui.files.export import Export
from pacgui.ui.files.figures import PNG_SCALE, Snapshot
from pacgui.ui.kit.plot import Plot
from pacgui.ui.kit.theme import DARK, apply_theme, theme
from tests.ui.driver import action, load
from tests.ui.files.helpers import answer, choose_path, dialog, message, use

SVG = "{http://www.w3.org/2000/svg}"


def choose(window, menu_title, text, path=None):
    menu = action(window, menu_title).menu()
    menu.aboutToShow.emit()
    [item] = [each for each in menu.actions() if each.text().replace("&", "").rstrip("…") == text]
    item.trigger()
    if path is not None:
        if menu_title == "Export figure":
            dialog(window, "figureDialog").save_button.click()
        choose_path(window, path)


def words(svg):
    return " ".join(text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text"))


def pixels(image):
    return pg.functions.ndarray_from_qimage(image := image.convertToFormat(QImage.Format.Format_RGB32))[..., :3] * 1.0


def test_the_svg_is_vectors_with_a_legend_and_looks_like_the_screen(window, tmp_path):
    load(window, replace(window.document.scene, axis_names=("<b>age</b> & more", "y")))
    (tmp_path / "out.svg").write_bytes(Snapshot(window.canvas, ".svg").content())
    root = ElementTree.parse(tmp_path / "out.svg").getroot()
    assert not list(root.iter(f"{SVG}image"))
    texts = "".join(text.text for text in root.iter(f"{SVG}text"))
    assert all(words in texts for words in ("positive", "negative", "ERM fit", "<b>age</b> & more"))
    assert root.get("viewBox") == f"0 0 {window.canvas.width()} {window.canvas.height()}"
    drawn = QImage(window.canvas.size(), QImage.Format.Format_RGB32)
    with QPainter(drawn) as painter:
        QSvgRenderer(str(tmp_path / "out.svg")).render(painter)
    differs = np.abs(pixels(drawn) - pixels(window.canvas.grab().toImage())).max(axis=2) > 100
    inked = pixels(drawn).min(axis=2) < 150
    assert differs.sum() < 0.4 * inked.sum()


def test_the_pdf_is_vectors_on_a_page_of_the_same_proportions(window):
    pdf = Snapshot(window.canvas, ".pdf").content()
    width, height = map(float, re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf).groups())
    assert width / height == pytest.approx(window.canvas.width() / window.canvas.height(), rel=0.005)
    assert b"/Subtype /Image" not in pdf


def test_control_characters_leave_the_svg_well_formed(window):
    load(window, replace(window.document.scene, axis_names=("a\x01b\x1b", "c\x00\uffffd")))
    window.canvas.setAccessibleName("bell\x07")
    root = ElementTree.fromstring(Snapshot(window.canvas, ".svg").content())
    assert "a\ufffdb\ufffd" in "".join(root.itertext())
    assert root.find(f"{SVG}title").text == "bell\ufffd"


def test_the_system_font_of_a_mac_is_quoted(window, monkeypatch):
    class MacFontInfo(QFontInfo):
        def family(self):
            return ".AppleSystemUIFont"

    monkeypatch.setattr(flattener, "QFontInfo", MacFontInfo)
    root = ElementTree.fromstring(Snapshot(window.canvas, ".svg").content())
    assert {text.get("font-family") for text in root.iter(f"{SVG}text")} == {"'.AppleSystemUIFont', sans-serif"}


def test_the_size_on_paper_is_96_pixels_to_the_inch_on_any_screen(window, monkeypatch):
    monkeypatch.setattr(window.canvas, "logicalDpiX", lambda: 72)
    inches = window.canvas.width() / 96
    points = re.search(rb"/MediaBox \[0 0 ([\d.]+)", Snapshot(window.canvas, ".pdf").content())[1]
    assert float(points) == pytest.approx(72 * inches, abs=1)
    width = ElementTree.fromstring(Snapshot(window.canvas, ".svg").content()).get("width")
    assert float(width.removesuffix("mm")) == pytest.approx(25.4 * inches, abs=0.1)
    image = Snapshot(window.canvas, ".png").image()
    assert image.width() / image.dotsPerMeterX() == pytest.approx(0.0254 * inches, rel=0.001)


def test_lines_keep_their_width_and_place_in_a_png_at_any_offset(window):
    plot = Plot("A line", parent=window)
    plot.plotItem.vb.addItem(pg.PlotCurveItem([1e9, 1e9 + 1], [5, 5], pen=theme().plot_pen("#ff0000", 4)))
    plot.resize(300, 200)
    plot.show()
    column = pixels(Snapshot(plot, ".png").image())[:, 170 * PNG_SCALE]
    assert np.all(column == (0, 0, 255), axis=1).sum() == pytest.approx(4 * PNG_SCALE, abs=1)


def test_a_dark_figure_is_white_on_request(window):
    apply_theme(DARK)
    for paper in (DARK.paper, "white"):
        choose(window, "Copy figure", "Canvas")
        window.settle()
        image = QGuiApplication.clipboard().image()
        assert image.width() == window.canvas.width() * PNG_SCALE
        assert image.pixelColor(image.width() - 2, image.height() - 2) == QColor(paper)
        assert theme() == DARK
        use(window, "Figures on white")


def test_the_worlds_readouts_are_exported_as_on_screen(window, tmp_path):
    load(window, pacgui.example("two-gaussians"))
    choose(window, "Export figure", "World’s readouts", tmp_path / "world.svg")
    texts = words((tmp_path / "world.svg").read_bytes())
    assert window.world.readout.headline.text() in texts
    assert "Bayes" not in texts


def test_a_panel_exports_its_headline_and_its_table(window, tmp_path):
    load(window, pacgui.example("xor"))
    panel = window.workspaces.reveal("shattering")
    window.settle()
    choose(window, "Export figure", panel.title, tmp_path / "panel.svg")
    texts = " ".join(text.text for text in ElementTree.parse(tmp_path / "panel.svg").iter(f"{SVG}text"))
    assert "14 of 16" in texts
    choose(window, "Export table", panel.title, tmp_path / "panel.csv")
    rows = list(csv.reader((tmp_path / "panel.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (rows[0], len(rows)) == (list(panel.table()[0]), 1 + 16)


def test_a_figure_leaves_out_what_is_meant_for_the_screen(window):
    panel = window.workspaces.reveal("shattering")
    panel.headline.setText("Seen")
    assert "Seen" in words(Snapshot(panel, ".svg").content())
    panel.headline.setProperty("screenOnly", True)
    assert "Seen" not in words(Snapshot(panel, ".svg").content())


def test_the_dialog_previews_the_size_that_is_typed_and_saves_it(window, tmp_path):
    choose(window, "Export figure", "Canvas")
    export = dialog(window, "figureDialog")

    def type_width(text):
        export.width_field.clear()
        QTest.keyClicks(export.width_field, text)
        QTest.qWait(400)
        window.settle()

    for text, complaint in (("eight", "such as 8cm"), ("2 cm", "needs a width of")):
        type_width(text)
        assert complaint in export.note.text()
        assert not export.save_button.isEnabled()
    export.dark.click()
    type_width("3 in")
    assert export.preview.image.width() == 3 * 288
    assert export.preview.image.pixelColor(0, 0) == QColor(DARK.paper) != QColor(theme().paper)
    export.save_button.click()
    choose_path(window, tmp_path / "out.pdf")
    assert b"/MediaBox [0 0 216.0" in (tmp_path / "out.pdf").read_bytes()
    assert dialog(window, "figureDialog") is None


def test_a_figure_uses_the_run_that_the_window_has_finished(window):
    load(window, pacgui.example("rectangle-game"))
    panel = window.workspaces.reveal("trials", enlarged=False)
    panel.count.setValue(100)
    window.settle()
    [run] = panel.finished_runs
    load(window, replace(window.document.scene, tie_rule="balanced"))
    *_, other = panel.finished_runs
    panel.finished_runs.keep(other._replace(result=run.result))  # which no new run would give
    request = window.findChild(Export).request_for(panel)
    with closing(Renderer()) as renderer:
        computed = renderer.draw(replace(request, runs={}, width=8.0), ".svg")
        renderer.draw(replace(request, width=9.0), ".svg")
        reused = renderer.draw(replace(request, width=8.0), ".svg")
    assert " ".join(panel.headline.text().split()[:5]) in words(computed.content)
    assert reused.content != computed.content


def test_the_sample_exports_as_csv(window, tmp_path):
    choose(window, "Export table", "Sample", tmp_path / "points")
    assert pacgui.read_sample(tmp_path / "points.csv") == window.document.scene.sample


def test_a_failed_export_says_so(window, tmp_path):
    (tmp_path / "taken.txt.csv").mkdir()
    choose(window, "Export table", "Sample", tmp_path / "taken.txt")
    answer(window, "replacePrompt", "Replace")
    assert message(window).startswith("Nothing was exported: taken.txt.csv")


@pytest.mark.parametrize("name", ["hypothesis-space", "shattering", "bounds"])
def test_a_panel_has_the_colors_that_it_has_on_screen(window, name):
    panel = window.workspaces.reveal(name, enlarged=True)
    window.settle()
    drawn, shown = (
        pixels(image.scaled(20, 20, mode=Qt.TransformationMode.SmoothTransformation))
        for image in (Snapshot(panel, ".png").image(), panel.grab().toImage())
    )
    assert np.abs(drawn - shown)[2:-2].max() < 40  # the top and bottom rows have controls
