"""The numbers that the panels show, as plain data for JSON."""

import math

from pacgui.scene import Scene


def report(scene: Scene) -> dict[str, object]:
    family, fit = scene.hypothesis_class, scene.fit()
    return {
        "points": len(scene.sample),
        "positive": int(scene.sample.positive.sum()),
        "class": family.name,
        "mistakes": fit.mistakes,
        "exact": fit.exact,
        "vc_dimension": family.vc_dimension if math.isfinite(family.vc_dimension) else "infinite",
    }
