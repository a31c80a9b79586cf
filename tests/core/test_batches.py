from itertools import count, islice

import pytest

from offermap.core.batches import AHEAD, MAX_THREADS, lazily


@pytest.mark.parametrize("size", [0, 1, 2, 100])
def test_results_come_in_order(size):
    assert list(lazily(str, range(size))) == list(map(str, range(size)))


def test_only_a_few_items_are_taken_ahead():
    items = count()
    assert list(islice(lazily(abs, items), 5)) == [0, 1, 2, 3, 4]
    assert next(items) <= 5 + AHEAD * MAX_THREADS


def test_a_failure_comes_in_its_turn():
    results = lazily(int, ["1", "two", "3"])
    assert next(results) == 1
    with pytest.raises(ValueError, match="two"):
        next(results)
