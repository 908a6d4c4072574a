"""Which hands have been seen."""

_BUCKETS = 1 << 14


class HandSet:
    """A set of hands' 64-bit hashes, at about ten bytes each where a `set` takes seventy."""

    def __init__(self) -> None:
        self._buckets: dict[int, bytes] = {}  # each holds its hashes one after another

    def copy(self) -> "HandSet":
        twin = HandSet()
        twin._buckets = self._buckets.copy()
        return twin

    def add(self, mark: int) -> bool:
        """Returns whether it is new."""
        bucket, packed = self._buckets.get(mark % _BUCKETS, b""), mark.to_bytes(8, signed=True)
        if packed in bucket:
            return False
        self._buckets[mark % _BUCKETS] = bucket + packed
        return True

    def remove(self, mark: int) -> bool:
        """Returns whether it was there."""
        bucket, packed = self._buckets.get(mark % _BUCKETS, b""), mark.to_bytes(8, signed=True)
        if packed not in bucket:
            return False
        self._buckets[mark % _BUCKETS] = bucket.replace(packed, b"", 1)
        return True

    def update(self, other: "HandSet") -> None:
        for bucket in other._buckets.values():
            for place in range(0, len(bucket), 8):
                self.add(int.from_bytes(bucket[place : place + 8], signed=True))
