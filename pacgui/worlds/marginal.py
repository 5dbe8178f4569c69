"""The world that a class on the line sees: the distribution of x and the label."""

from msgspec.structs import replace

from pacgui.geometry.regions import Sine, is_along_x
from pacgui.worlds.distributions import Mixture, UniformBox, UniformInterval
from pacgui.worlds.world import World


def on_the_line(world: World) -> World | None:
    """Return a world on the line in which every set of x has the same risk, or None if y bears on the target."""
    if world.on_line:
        return world
    if world.target and not (is_along_x(world.target.hypothesis) or isinstance(world.target.hypothesis, Sine)):
        return None
    match distribution := world.distribution:
        case Mixture():
            return replace(world, distribution=replace(distribution, dimension=1))
        case UniformBox():
            return replace(world, distribution=UniformInterval(distribution.left, distribution.right))
    return None
