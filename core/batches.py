"""Work on many rows a slice at a time, in threads: Arrow, NumPy and SciPy release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

import numpy as np
import pyarrow as pa

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH_ROWS = 4096  # enough to hide Python's overhead, and few enough that a batch's arrays stay small
MAX_THREADS = 8  # each holds a batch in memory
LONG_RUN = 128  # items; after so many, the gaps that they leave in memory are worth handing back to the system
AHEAD = 3  # results that each thread may have waiting, so that one slow item leaves no thread idle


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The result of `work` for each item, in order."""
    return list(lazily(work, items))


def in_batches(work: Callable[[slice], Result], rows: int, size: int | None = None) -> list[Result]:
    """The result of `work` for each of the `slices` of that many rows, in order."""
    return in_threads(work, slices(rows, size))


def slices(rows: int, size: int | None = None) -> list[slice]:
    """With no rows there is one empty slice, so that results keep their shape."""
    size = size or BATCH_ROWS
    return [slice(start, min(start + size, rows)) for start in range(0, max(rows, 1), size)]


def concatenated(work: Callable[[Item], Sequence[np.ndarray]], items: Sequence[Item]) -> list[np.ndarray]:
    """Join each of the flat arrays that `work` returns, as they come: np.concatenate would need twice the memory."""
    wholes: list[np.ndarray] = []
    ends: list[int] = []
    for parts in lazily(work, items):
        if not wholes:
            wholes, ends = [np.empty(0, part.dtype) for part in parts], [0] * len(parts)
        for index, (whole, part) in enumerate(zip(wholes, parts, strict=True)):
            start, ends[index] = ends[index], ends[index] + len(part)
            if ends[index] > len(whole):
                whole.resize(ends[index] + start // 8, refcheck=False)  # with room to spare, so that few are needed
            whole[start : ends[index]] = part
    for whole, end in zip(wholes, ends, strict=True):
        whole.resize(end, refcheck=False)
    return wholes


def lazily(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Each item's result, in order. The threads keep only a little ahead, so the items may be larger than memory."""
    items = iter(items)
    first = list(islice(items, 2))
    if len(first) < 2:
        yield from map(work, first)
        return
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    waiting: deque[Future[Result]] = deque()
    count = 0
    with ThreadPoolExecutor(threads) as pool:
        for item in chain(first, items):
            waiting.append(pool.submit(work, item))
            count += 1
            if len(waiting) > AHEAD * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    if count >= LONG_RUN:
        pa.default_memory_pool().release_unused()
