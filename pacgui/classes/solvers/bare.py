"""Kernels that allocate nothing, and so need not count references to their arrays.

Counting costs two atomic operations per array per call: ten times the arithmetic of a predicate.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba
from numba.core import cgutils
from numba.extending import intrinsic

from pacgui.classes.solvers.compiled import kernel

_Function = TypeVar("_Function", bound=Callable[..., Any])

STACK_WORDS = 2800


def bare_kernel(function: _Function) -> _Function:
    """`kernel` for a function that creates no array, returns none, and calls nothing that does."""
    return kernel(function, _nrt=False)


def _stack_table(_typing: Any, _rows: Any, _columns: Any) -> Any:
    """Return a table of zeros, of at most STACK_WORDS integers, that lasts until the calling kernel returns."""
    table_type = numba.int64[:, ::1]

    def generate(context: Any, builder: Any, _signature: Any, shape: Any) -> Any:
        data = cgutils.alloca_once(builder, context.get_value_type(numba.int64), size=STACK_WORDS)
        word = context.get_constant(numba.intp, 8)
        row = builder.mul(shape[1], word)
        cgutils.memset(builder, data, builder.mul(shape[0], row), 0)
        table = context.make_array(table_type)(context, builder)
        context.populate_array(table, data=data, shape=shape, strides=[row, word], itemsize=word, meminfo=None)
        return table._getvalue()

    return table_type(numba.intp, numba.intp), generate


stack_table = intrinsic(_stack_table)
