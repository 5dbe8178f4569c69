import math
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QLineEdit, QWidget
from scipy import stats

import pacgui
from pacgui.classes import CLASSES
from pacgui.geometry.regions import Disk, Intervals, Rectangle
from pacgui.ui.world.editor import WorldEditor
from pacgui.view import ALL_ANSWERS, View
from pacgui.words import number
from pacgui.worlds import Atom, Atoms, Gaussian, Mixture, World
from pacgui.worlds.presets import PRESETS
from tests.ui.driver import action, choose_class, click, drag, load

GAME = pacgui.example("rectangle-game")


@pytest.fixture
def expanded(window):
    window.world.more.click()


def pick(window, title):
    picker = window.world.picker
    picker.activated.emit(picker.findText(title))
    window.settle()


def type_in(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def words(window):
    window.settle()
    return " | ".join(label.text() for label in window.world.findChildren(QLabel) if label.isVisible())


def editor(window):
    action(window, "Edit world").trigger()
    return next(dialog for dialog in window.findChildren(WorldEditor) if dialog.isVisible())


def test_a_preset_draws_over_the_points_in_one_undo_step(window, expanded):
    before = window.document.scene
    assert words(window) == ""
    assert window.world.picker.placeholderText() == "Pick a world…"
    pick(window, "Noisy circle")
    assert "replaced your 14 points. Undo" in window.banner.message.text()
    assert window.document.scene.sample == PRESETS["noisy-circle"].world.draw(50, 1)
    assert "Not realizable: L* = 0.1 (exact)" in words(window)
    window.document.history.undo()
    assert window.document.scene == before
    assert window.world.picker.currentIndex() == -1


@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_is_measured_and_painted(window, expanded, name):
    pick(window, PRESETS[name].title)
    scene = window.document.scene
    assert scene.hypothesis_class.on_line == scene.world.on_line
    assert window.world.picker.currentText() == PRESETS[name].title
    assert "True risk 0." in words(window) or "True risk 0 " in words(window)
    assert len(window.world.readout.bar.parts) == 3
    assert not window.canvas_card.grab().isNull()


def test_the_numbers_are_those_of_the_fit(window, expanded):
    load(window, GAME)
    missed = 0.25 - np.ptp(GAME.sample.points[GAME.sample.positive], axis=0).prod()
    assert f"True risk {number(missed)} · empirical 0 · gap {number(missed)}" in words(window)
    assert "Realizable: L* = 0 (exact)" in words(window)
    assert [value for _, value in window.world.readout.bar.parts] == pytest.approx([0, 0, missed])
    choose_class(window, "circle")
    assert f"Not realizable: L* ≤ {number(0.25 - 0.5 * math.tan(math.pi / 8))} (estimated)" in words(window)


def test_size_seed_one_more_and_fresh(window, expanded):
    load(window, GAME)
    assert window.world.size_box.value() == 176
    type_in(window.world.size_box.findChild(QLineEdit), "12")
    assert window.document.scene == GAME.drawn(12)
    type_in(window.world.seed, "9007199254740993")
    action(window, "Draw one more").trigger()
    assert window.document.scene == GAME.drawn(13, 9007199254740993)
    action(window, "Draw a fresh sample").trigger()
    assert window.document.scene == GAME.drawn(13, 9007199254740994)
    type_in(window.world.seed, "9" * 19)
    assert (
        "from 0 to 9,223,372,036,854,775,807" in window.findChild(QWidget, "numberObjection").findChild(QLabel).text()
    )
    assert (window.world.seed.text(), window.document.history.count()) == ("9007199254740994", 4)


def test_playing_is_one_undo_step_and_yields_to_an_edit(window, qtbot):
    load(window, GAME.drawn(3))
    sizes, play = [], action(window, "Play points in")
    window.document.changed.connect(lambda: sizes.append(len(window.document.scene.sample)))
    play.trigger()
    qtbot.waitUntil(lambda: not play.isChecked())
    assert (sizes, window.document.scene, window.document.history.count()) == ([1, 2, 3], GAME.drawn(3), 1)
    play.trigger()
    click(window, (0.1, 0.1))
    assert not play.isChecked()
    assert "not sampled from this world" in words(window)


def test_dragging_the_target_voids_the_draw(window):
    load(window, GAME.drawn(5))
    drag(window, (0.75, 0.75), (0.9, 0.6))
    scene = window.document.scene
    assert scene.world.target.hypothesis.box == pytest.approx((0.25, 0.9, 0.25, 0.6), abs=0.01)
    assert (scene.origin, scene.sample, window.document.history.count()) == ("edited", GAME.drawn(5).sample, 1)
    assert window.world.picker.currentIndex() == -1


def test_a_locked_target_leaves_clicks_on_its_corner_to_the_canvas(window):
    load(window, GAME.drawn(5))
    window.document.set_view(View(locked=("world",)))
    click(window, (0.745, 0.745))
    assert len(window.document.scene.sample) == 6


def test_a_guess_on_top_of_the_target_is_dragged_first(window):
    load(window, replace(GAME, guess=GAME.world.target.hypothesis))
    drag(window, (0.75, 0.75), (0.9, 0.6))
    assert window.document.scene.world == GAME.world
    assert window.document.scene.guess.right == pytest.approx(0.9, abs=0.01)


def test_a_handle_can_be_grabbed_in_a_crowd(window):
    load(window, replace(GAME, world=PRESETS["two-clouds"].world).drawn(3000))
    drag(window, (0.64, 0.62), (0.7, 0.7))
    assert window.document.history.undoText() == "Move component"


def test_the_error_region_is_shown_only_with_its_fit(window):
    def legend():
        return [key.text for key, _ in window.canvas.legend_places]

    load(window, GAME)
    for switch in ("Hide the answers", "Show the error region"):
        assert "error region" in legend()
        action(window, switch).trigger()
        assert "error region" not in legend()
        assert "target" in legend()
        action(window, switch).trigger()
    load(window, replace(GAME, world=World(GAME.world.distribution, GAME.world.target, noise=0.5)))
    assert not {"target", "disagreement"} & set(legend())  # the labels are coin tosses


def test_dragging_components(window):
    load(window, pacgui.Scene(world=PRESETS["two-clouds"].world))
    drag(window, (0.64, 0.62), (0.7, 0.7))
    drag(window, (0.49, 0.38), (0.56, 0.51))
    first, second = window.document.scene.world.distribution.components
    assert (first.x, first.y, first.sigma_x) == pytest.approx((0.7, 0.7, 0.13), abs=0.01)
    assert second.shape.ravel() == pytest.approx([0.2, 0, 0.13, 0.13], abs=0.01)
    drag(window, (0.83, 0.7), (0.5, 0.7))
    assert 0 < window.document.scene.world.distribution.components[0].sigma_x < 0.13
    assert window.document.history.count() == 3


def test_dragging_a_bell_on_the_line(window, expanded):
    load(window, pacgui.example("two-gaussians"))
    view = window.canvas.data_viewport
    height = round(view.line_height - 0.42 * view.rect.height())
    start, end = (QPoint(round(window.canvas.widget_position(x, 0).x()), height) for x in (2, 3))
    drag(window, start, end)
    assert window.document.scene.world.distribution.components[0].x == pytest.approx(3, abs=0.05)
    assert f"L* = {stats.norm.sf(2.5):.3f}"[:-1] in words(window)


def test_a_hidden_world_looks_the_same_whatever_it_is(window, expanded):
    pictures = []
    for name in ("rectangle", "four-clouds"):
        scene = replace(GAME.with_world(None), world=PRESETS[name].world)
        load(window, scene)
        action(window, "Hide world").trigger()
        window.canvas.camera.frame(GAME.sample.points)
        window.settle()
        pictures.append(window.centralWidget().grab().toImage())
        assert window.world.readout.bar.accessibleDescription() == ""
        assert not action(window, "Edit world").isEnabled()
    assert pictures[0] == pictures[1]
    assert not any(character.isdigit() for character in words(window))


def test_guess_and_reveal(window):
    load(window, GAME)
    pick(window, "Mystery (hidden)")
    assert window.document.scene.hidden
    assert isinstance(window.document.scene.world.target.hypothesis, Rectangle)
    action(window, "Make a guess").trigger()
    assert isinstance(window.document.scene.guess, Rectangle)
    load(window, replace(GAME, hidden=True, guess=Rectangle(0.25, 0.75, 0.25, 0.5)))
    assert "0.125" not in words(window)
    QTest.mouseClick(window.world.hide_button, Qt.MouseButton.LeftButton)
    assert "Yours: true risk 0.125" in words(window)


def test_the_editor_refuses_bad_numbers_and_builds_a_world(window):
    dialog, before = editor(window), window.document.scene
    dialog.kind.setCurrentText("Gaussians on the line")
    dialog.add.click()
    for text, cause in (("wide", "row 3, σ of x must be a number"), ("0", "row 3, a standard deviation")):
        dialog.table.item(2, 1).setText(text)
        dialog.accept()
        assert cause in dialog.problem.text()
        assert window.document.scene == before
    dialog.noise.setText("0.25")
    dialog.table.editItem(dialog.table.item(2, 1))
    dialog.table.setCurrentCell(2, 1)
    dialog.table.findChildren(QLineEdit)[-1].setText("3")
    dialog.accept()
    bells = (Gaussian(0.7, sigma_x=0.1), Gaussian(0.3, sigma_x=0.1, label=-1), Gaussian(0.7, sigma_x=3))
    assert window.document.scene.world == World(Mixture(bells, dimension=1), noise=0.25)
    assert window.document.scene.origin == "drawn"


def test_the_editor_keeps_what_is_not_changed_and_takes_a_target_from_any_class(window):
    for name in ("three-intervals", "four-clouds", "atoms", "pi-over-four", "circle"):
        window.world.commands.choose(name)
        editor(window).accept()
        assert window.document.scene.world == PRESETS[name].world
    for name in CLASSES:
        dialog = editor(window)
        dialog.labels.setCurrentIndex(dialog.labels.findData(name))
        dialog.accept()
        target = window.document.scene.world.target
        assert target.hypothesis_class.name == name
        assert target.hypothesis in target.hypothesis_class
        assert "True risk" in words(window)


def test_the_sample_can_become_atoms(window):
    load(window, pacgui.Scene(pacgui.Sample([(0.1, 0.2), (0.7, 0.9), (0.1, 0.2)], [1, -1, 1])))
    dialog = editor(window)
    dialog.kind.setCurrentText("Finitely many atoms")
    dialog.from_sample.click()
    dialog.accept()
    assert window.document.scene.world == World(Atoms((Atom(0.1, 0.2, 2), Atom(0.7, 0.9, 1, -1))))


def test_a_seeded_split_and_its_bound(window, expanded):
    imported = GAME.with_import(pacgui.Sample([(0.5, 0.5)] * 100 + [(0.1, 0.1)] * 100, [1] * 100 + [-1] * 100))
    load(window, imported)
    action(window, "Split off a test set").trigger()
    type_in(window.world.share.findChild(QLineEdit), "50")
    assert "0 mistakes in 100 test points (0). Its true risk ≤ 0.0295 with δ = 0.05, if " in words(window)
    type_in(window.world.split_seed, "7")
    assert (window.document.scene.seed, len(window.document.scene.test)) == (7, 100)
    action(window, "Remove the test set").trigger()
    assert len(window.document.scene.sample) == 200
    assert "test" not in words(window)


def test_a_second_file_as_the_test_set(window, expanded, tmp_path):
    load(window, GAME.with_import(GAME.sample))
    (path := tmp_path / "test.csv").write_text("x,y,label\n" + "0.5,0.5,1\n" * 90 + "0.5,0.5,-1\n" * 10)
    action(window, "Open a test set").trigger()
    chooser = window.findChild(QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()
    assert "10 mistakes in 100 test points (0.1). Its true risk ≤ 0.164" in words(window)
    assert window.document.scene.sample == GAME.sample


def test_a_view_of_the_test_set_alone_has_no_bound(window):
    load(window, GAME.split(0.5))
    window.document.set_view(View(parts={"world": ("test-set",)}))
    window.settle()
    assert "in 88 test points" in words(window)
    assert "δ" not in window.world.held_out.text()


def shown_parts(window):
    return [part.name for part in window.world.parts if part.isVisible()]


def test_the_strip_is_two_lines_until_more_is_asked_for(window):
    load(window, GAME)
    assert shown_parts(window) == ["controls", "risk"]
    window.world.more.click()
    assert shown_parts(window) == ["controls", "more-controls", "risk", "risk-parts"]
    assert window.document.view.options["world"] == {"more": True}
    window.document.set_view(View(parts={"world": ("risk-parts",)}))
    assert shown_parts(window) == ["risk-parts"]
    assert "Realizable" in words(window)


def test_hidden_answers_leave_no_number_in_the_strip(window, expanded):
    load(window, replace(GAME.split(0.3), guess=Rectangle(0.25, 0.75, 0.25, 0.5)))
    window.document.change_view(hidden_answers=ALL_ANSWERS)
    assert "What is the true risk?" in words(window)
    assert not any(character.isdigit() for character in words(window))


def test_the_risk_and_its_parts_follow_the_subject(window, expanded):
    load(window, replace(GAME, guess=Rectangle(0.25, 0.75, 0.25, 0.5)))
    empirical = np.mean(GAME.sample.positive & (GAME.sample.points[:, 1] > 0.5))
    assert f"Yours: true risk 0.125 · empirical {number(empirical)}" in words(window)
    assert window.world.readout.bar.parts[-1] == ("the rest 0.12", 0.125)
    window.canvas.options.set(fit_beside_guess=False)
    assert f"empirical {number(empirical)} · gap {number(0.125 - empirical)}" in words(window)
    assert window.canvas.subject_layer.shape is None
    window.document.change_view(subject="fit")
    assert "Yours" not in words(window)
    assert window.world.readout.bar.parts[-1][1] < 0.05


def test_the_memorizer_overfits_on_a_bar_of_fixed_scale(window, expanded):
    load(window, pacgui.Scene(hypothesis_class=pacgui.hypothesis_class("memorizer"), world=GAME.world).drawn(40))
    bar = window.world.readout.bar
    assert bar.parts[-1] == ("estimation (overfitting) 0.25", 0.25)
    image = bar.grab().toImage()
    line = [image.pixel(x, 6) for x in range(image.width())]
    assert line.count(line[1]) / len(line) == pytest.approx(0.25, abs=0.01)


def test_a_target_is_typed(window):
    dialog = editor(window)
    for name, text in (("center x", "0.3"), ("center y", "0.4"), ("radius r", "-1")):
        dialog.numbers.fields[name].setText(text)
    dialog.accept()
    assert "in the target, radius r must be from 0" in dialog.problem.text()
    dialog.numbers.fields["radius r"].setText("0.2")
    dialog.accept()
    assert window.document.scene.world.target.hypothesis == Disk(Fraction(3, 10), Fraction(2, 5), Fraction(1, 25))


def test_the_editor_keeps_what_was_typed_for_another_distribution(window):
    dialog = editor(window)
    dialog.kind.setCurrentText("Uniform on an interval")
    dialog.numbers.fields["threshold t"].setText("0.3")
    dialog.table.item(0, 1).setText("2")
    dialog.kind.setCurrentText("Gaussians on the line")
    dialog.add.click()
    dialog.table.item(2, 0).setText("half typed")
    dialog.kind.setCurrentText("Uniform on a box")
    dialog.kind.setCurrentText("Gaussians on the line")
    assert dialog.table.item(2, 0).text() == "half typed"
    dialog.kind.setCurrentText("Uniform on an interval")
    dialog.accept()
    world = window.document.scene.world
    assert (world.target.hypothesis, world.frame.right) == (Intervals((0.3,)), 2)
