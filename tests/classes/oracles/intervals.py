def realizable(positives, negatives, k):
    """Two positives can share an interval only if the same negatives lie to their left."""
    return len({sum(other < x for other, _ in negatives) for x, _ in positives}) <= k
