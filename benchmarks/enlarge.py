"""Write any number of offers from a labelled file, for timing: python enlarge.py IN.csv COUNT OUT.csv

Plain copies would all be reposts. So each description is made of short runs of words from the offers of its label,
which keeps the words' frequencies and makes the sentences new. Some open with an employer's paragraph, and some are
reposts. The other columns are those of a random offer.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

RUN_WORDS, OPENING_WORDS, OPENINGS = 5, 60, 300
WITH_OPENING, REPOSTS = 0.3, 0.05
SOURCE_ROWS, BATCH_ROWS = 20_000, 50_000


def runs_of(texts: pd.Series) -> list[str]:
    words = " ".join(texts).split()
    return [" ".join(words[start : start + RUN_WORDS]) for start in range(0, len(words), RUN_WORDS)]


def main(source: str, count: str, target: str) -> None:
    offers = pd.read_csv(source, dtype=str, keep_default_na=False, nrows=SOURCE_ROWS)
    random, table, by_label = np.random.default_rng(0), pa.table(offers), offers.groupby("label").description
    runs = [runs_of(texts) for _, texts in by_label]
    bounds, label_of = np.cumsum([0, *map(len, runs)]), by_label.ngroup().to_numpy()
    openings = [" ".join(text.split()[:OPENING_WORDS]) + "." for text in offers.description[:OPENINGS]]
    pieces = pa.array([*(run for own in runs for run in own), *openings])
    mean_runs = bounds[-1] / len(offers) - WITH_OPENING * OPENING_WORDS / RUN_WORDS

    def batch(size: int) -> pa.Table:
        rows = random.integers(len(offers), size=size)
        lengths = 1 + (max(mean_runs, 1) * random.uniform(0.5, 1.5, size)).astype(int)
        labels, offsets = np.repeat(label_of[rows], lengths), np.append(0, np.cumsum(lengths))
        chosen = random.integers(bounds[labels], bounds[labels + 1])
        opened = offsets[:-1][random.random(size) < WITH_OPENING]
        chosen[opened] = bounds[-1] + random.integers(len(openings), size=len(opened))
        texts = pc.binary_join(pa.LargeListArray.from_arrays(offsets, pieces.take(chosen)), " ")
        made = table.take(rows).set_column(table.column_names.index("description"), "description", texts)
        return made.take(np.where(random.random(size) < REPOSTS, random.permutation(size), np.arange(size)))

    with Path(target).open("wb") as sink:
        for start in range(0, int(count), BATCH_ROWS):
            options = pyarrow.csv.WriteOptions(include_header=not start)
            pyarrow.csv.write_csv(batch(min(BATCH_ROWS, int(count) - start)), sink, options)


if __name__ == "__main__":
    main(*sys.argv[1:])
