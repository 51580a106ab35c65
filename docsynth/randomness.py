"""Independent random streams, each named by what it serves. Nothing uses global random state."""

from hashlib import blake2b
from random import Random

import numpy as np


def _seed(names: tuple[object, ...]) -> int:
    return int.from_bytes(blake2b(repr(names).encode(), digest_size=16).digest())


def stream(*names: object) -> Random:
    """For single values, which Python draws much faster than numpy."""
    return Random(_seed(names))


def array_stream(*names: object) -> np.random.Generator:
    return np.random.default_rng(_seed(names))
