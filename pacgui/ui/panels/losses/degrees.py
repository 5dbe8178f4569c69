"""What the topics about polynomials share."""

from typing import Any

from pacgui.theory.regression import MAX_DEGREE
from pacgui.ui.kit.charts import Chart
from pacgui.ui.kit.number_box import NumberBox
from pacgui.ui.kit.number_slider import NumberSlider
from pacgui.ui.kit.options import Options


def degree_slider(options: Options[Any]) -> NumberSlider:
    box = NumberBox("Degree", "The highest power of x in the polynomial", 0, 0, MAX_DEGREE, step=1)
    return NumberSlider("Degree", options.bind("degree", box), range(MAX_DEGREE + 1))


def mark_degrees(chart: Chart) -> None:
    """Put the ticks of the horizontal axis on whole numbers."""
    chart.plotItem.getAxis("bottom").setTickSpacing(levels=[(1, 0)])
