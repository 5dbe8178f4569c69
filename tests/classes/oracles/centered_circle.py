def realizable(positives, negatives):
    if not positives or not negatives:
        return True
    return max(x * x + y * y for x, y in positives) < min(x * x + y * y for x, y in negatives)
