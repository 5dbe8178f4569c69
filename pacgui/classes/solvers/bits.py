"""Counting bits in compiled code."""

from typing import Any

import numba
from numba.extending import intrinsic


def _count_ones(_typing: Any, _word: Any) -> Any:
    """Return the number of ones in an int64."""
    return numba.int64(numba.int64), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


count_ones = intrinsic(_count_ones)
