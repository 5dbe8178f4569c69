from fractions import Fraction


def realizable(positives, negatives, step, count):
    thresholds = (i * Fraction(repr(step)) for i in range(1, count + 1))
    return any(all(x >= t for x, _ in positives) and all(x < t for x, _ in negatives) for t in thresholds)
