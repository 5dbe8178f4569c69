def realizable(positives, negatives):
    """Every rectangle that holds the positives holds their bounding box."""
    if not positives:
        return True
    xs, ys = zip(*positives, strict=True)
    left, right, bottom, top = min(xs), max(xs), min(ys), max(ys)
    return not any(left <= x <= right and bottom <= y <= top for x, y in negatives)
