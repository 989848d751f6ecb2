"""Many numbers in few bytes. `unpack` in paint.js is the other half."""

import base64
import hashlib
import json
import zlib
from collections.abc import Hashable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T", bound=Hashable)
Whole = NDArray[np.int32]

_BATCH = 50_000  # numbers that are encoded at once


class Table(Generic[T]):
    """Each thing once, by number."""

    def __init__(self) -> None:
        self.numbers: dict[T, int] = {}

    def number(self, thing: T) -> int:
        return self.numbers.setdefault(thing, len(self.numbers))


class Columns:
    """Lists of whole numbers, each kept once: most curves have the same x in every frame.

    A smooth curve's second differences are nearly all 0 or ±1, so those are what is stored.
    """

    def __init__(self) -> None:
        self.lengths: list[int] = []
        self._digests = Table[bytes]()
        self._waiting: list[Whole] = []
        self._count = 0
        self._last_two = np.zeros(2, np.int32)
        self._compressor = zlib.compressobj(7)
        self._packed = bytearray()

    def number(self, column: Whole) -> int:
        number = self._digests.number(hashlib.blake2b(column.tobytes(), digest_size=16).digest())
        if number == len(self.lengths):
            self.lengths.append(len(column))
            self._waiting.append(column)
            self._count += len(column)
            if self._count > _BATCH:
                self._encode()
        return number

    def packed(self) -> str:
        self._encode()
        return base64.b64encode(self._packed + self._compressor.flush()).decode()

    def _encode(self) -> None:
        numbers = np.concatenate([self._last_two, *self._waiting])
        self._packed += self._compressor.compress(_varints(np.diff(numbers, 2)))
        self._last_two, self._waiting, self._count = numbers[-2:], [], 0


def packed_json(facts: Any) -> str:
    text = json.dumps(facts, separators=(",", ":"), ensure_ascii=False)
    return base64.b64encode(zlib.compress(text.encode(errors="replace"))).decode()


def _varints(numbers: Whole) -> bytes:
    """0, −1, 1, −2, … become 0, 1, 2, 3, …, in 7 bits a byte; a top bit says that more follow."""
    positive = np.where(numbers < 0, -2 * numbers - 1, 2 * numbers)
    rest = positive[:, None] >> np.array([0, 7, 14, 21], np.int32)
    digits = (rest & 127 | (rest > 127) << 7).astype(np.uint8)
    needed = rest > 0
    needed[:, 0] = True
    return digits[needed].tobytes()
