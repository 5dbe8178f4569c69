def realizable(positives, negatives):
    held = [x * x + y * y for x, y in positives]
    return not held or not any(min(held) <= x * x + y * y <= max(held) for x, y in negatives)
