"""Work on many rows a slice at a time, in threads: Arrow, NumPy and SciPy release the GIL."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

BATCH_ROWS = 4096
MAX_THREADS = 8


def in_threads(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    items = list(items)
    if len(items) < 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as pool:
        return list(pool.map(work, items))


def in_batches(work: Callable[[slice], Result], rows: int) -> list[Result]:
    """The results in row order. With no rows there is one empty batch, so that results keep their shape."""
    starts = range(0, max(rows, 1), BATCH_ROWS)
    return in_threads(work, [slice(start, min(start + BATCH_ROWS, rows)) for start in starts])
