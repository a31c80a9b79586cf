import numpy as np
import pyarrow as pa

from offermap.core.offers.content import SAMPLE_ROWS, sample_rows


def test_the_sample_is_bounded_and_the_same_in_any_order():
    table = pa.table({"title": [f"Cook {n}" for n in range(5000)], "text": ["x" * (n % 700) for n in range(5000)]})
    sample = sample_rows(table)
    assert len(sample) == SAMPLE_ROWS
    assert sample.equals(sample_rows(table.take(np.random.default_rng(0).permutation(5000))))
