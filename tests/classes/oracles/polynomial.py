"""Signs of polynomials by brute force, with Gordan's theorem.

Adding a small constant makes every inequality strict. No polynomial is then positive on all the signed rows of
monomials exactly when some of the rows have a dependency with positive coefficients, and a smallest such set has only
the one dependency.
"""

from fractions import Fraction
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


def realizable(positives, negatives, degree=2):
    if not positives or not negatives:
        return True
    rows = [
        [Fraction(sign * x**i * y**j) for i in range(degree + 1) for j in range(degree + 1 - i)]
        for sign, points in ((1, positives), (-1, negatives))
        for x, y in points
    ]
    spare = len(dependencies(rows))
    if not spare:
        return True
    # Every smallest dependent set lies within some rank + 1 rows that have just that dependency.
    for subset in combinations(rows, len(rows) - spare + 1):
        found = dependencies(subset)
        if len(found) == 1 and min(found[0]) >= 0:
            return False
    return True
