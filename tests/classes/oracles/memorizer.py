def realizable(positives, negatives):
    return set(positives).isdisjoint(negatives)
