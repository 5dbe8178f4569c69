def realizable(positives, negatives):
    return all(negative < positive for positive, _ in positives for negative, _ in negatives)
