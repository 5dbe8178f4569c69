def realizable(positives, negatives):
    return any(
        all(sign * positive[axis] > sign * negative[axis] for positive in positives for negative in negatives)
        for axis in (0, 1)
        for sign in (1, -1)
    )
