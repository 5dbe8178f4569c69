"""How solvers are compiled, and how compiled code pays for its work."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

from pacgui.work import Budget

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function, **options: bool) -> _Function:
    """Compile `function` once, keep it on disk, and let it run beside the window."""
    compiled: Any = numba.njit(cache=True, nogil=True, error_model="numpy", **options)(function)
    specialize = compiled.get_call_template
    # numba would compile one more copy for each constant that a caller passes.
    compiled.get_call_template = lambda types, named: specialize(tuple(map(numba.types.unliteral, types)), named)
    return cast(_Function, compiled)


def _first_item_afresh(_typing: Any, array: Any) -> Any:
    """Read array[0] atomically. A plain read may be hoisted out of a loop, and miss another thread's write."""

    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load_atomic(context.make_array(array)(context, builder, arguments[0]).data, "monotonic", 8)

    return numba.int64(array), generate


_read_flag = intrinsic(_first_item_afresh)


@kernel
def spend(budget: Budget, work: int) -> bool:
    """`Budget.spend` for compiled code."""
    budget.work[0] -= work
    return bool(budget.work[0] >= 0 and _read_flag(budget.stop) == 0)
