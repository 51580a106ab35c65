"""Independent random streams and numbers, each named by what it serves. Nothing uses global random state."""

from collections.abc import Iterable
from hashlib import blake2b
from random import Random

import numpy as np
from numpy.typing import NDArray

_MIXING = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))  # SplitMix64's shifts and multipliers


def _hash(names: tuple[object, ...], size: int = 16) -> int:
    return int.from_bytes(blake2b(repr(names).encode(), digest_size=size).digest())


def stream(*names: object) -> Random:
    """A stream of single values, which Python draws much faster than numpy."""
    return Random(_hash(names))


def array_stream(*names: object) -> np.random.Generator:
    """A stream of arrays."""
    return np.random.default_rng(_hash(names))


def key_hashes(keys: Iterable[str]) -> NDArray[np.uint64]:
    """The keys in the form that `uniforms` takes."""
    return np.array([_hash((key,), size=8) for key in keys], np.uint64)


def uniforms(keys: NDArray[np.uint64], *names: object) -> list[float]:
    """A number from 0 up to 1 for each key. It depends on that key and the names, and on no other key."""
    bits = keys + np.uint64(_hash(names, size=8))
    for shift, multiplier in _MIXING:
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(multiplier)
    bits ^= bits >> np.uint64(31)
    numbers: list[float] = ((bits >> np.uint64(11)) / 2**53).tolist()
    return numbers
