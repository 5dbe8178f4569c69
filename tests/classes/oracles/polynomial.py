"""Signs of polynomials by brute force, with Gordan's theorem.

Adding a small constant makes every inequality strict. No polynomial is then positive on all the signed rows of
monomials exactly when some of the rows have a dependency with positive coefficients, and a smallest such set has only
the one dependency.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations


def dependencies(rows):
    """Return a basis of the linear dependencies among `rows`."""
    width, reduced, found = len(rows[0]), [], []
    for number, row in enumerate(rows):
        row = [*row, *(Fraction(number == other) for other in range(len(rows)))]
        for column, pivot in reduced:
            factor = row[column] / pivot[column]
            row = [value - factor * other for value, other in zip(row, pivot, strict=True)] if factor else row
        column = next((column for column in range(width) if row[column]), None)
        if column is None:
            found.append(row[width:])
        else:
            reduced.append((column, row))
    return found


@cache
def _circuits(points, degree):
    """Return each smallest dependent set of points, as its two sides: the coefficients above 0, and those below."""
    rows = [[Fraction(x**i * y**j) for i in range(degree + 1) for j in range(degree + 1 - i)] for x, y in points]
    spare, circuits = len(dependencies(rows)), []
    # Every smallest dependent set lies within some rank + 1 rows that have just that dependency.
    for subset in combinations(range(len(rows)), len(rows) - spare + 1):
        if len(found := dependencies([rows[i] for i in subset])) == 1:
            weighted = list(zip(subset, found[0], strict=True))
            circuits.append([{points[i] for i, weight in weighted if sign * weight > 0} for sign in (1, -1)])
    return circuits


def realizable(positives, negatives, degree=2):
    if not positives or not negatives:
        return True
    positives, negatives = ({tuple(point) for point in points} for points in (positives, negatives))
    return positives.isdisjoint(negatives) and not any(
        (one <= positives and other <= negatives) or (one <= negatives and other <= positives)
        for one, other in _circuits(tuple(sorted(positives | negatives)), degree)
    )
