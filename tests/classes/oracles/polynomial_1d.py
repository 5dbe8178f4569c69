from itertools import combinations, pairwise


def realizable(positives, negatives, degree):
    """A polynomial fails exactly when degree + 2 of the points alternate in label."""
    ordered = sorted([*positives, *negatives])
    return not any(
        all((a in positives) != (b in positives) for a, b in pairwise(chain))
        for chain in combinations(ordered, degree + 2)
    )
