def realizable(positives, negatives):
    pairs = [(positive, negative) for positive, _ in positives for negative, _ in negatives]
    return all(a < b for a, b in pairs) or all(a > b for a, b in pairs)
