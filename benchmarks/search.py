"""How many of the ten best offers carry the query's label, when held-out offers' titles are the queries.

python benchmarks/search.py sample_data/offers_en.csv sample_data/offers_fr.csv
"""

from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from offermap.core.errors import OffermapError
from offermap.core.fitting import analyse
from offermap.core.offers import Offers, read_offers
from offermap.core.words import RANKINGS
from offermap.core.words.index import build_index
from offermap.core.words.listing import best_first
from offermap.core.words.search import score_offers

HELD_OUT, MAX_QUERIES, TOP = 0.2, 500, 10


def precision(offers: Offers, part: str, seed: int) -> pd.Series:
    """Each ranking's mean precision. Reposts are held out together, and a query that finds nothing scores 0."""
    random = np.random.default_rng(seed)
    held = (random.random(len(offers)) < HELD_OUT)[analyse(offers).corpus.originals]
    index = build_index(analyse(replace(offers, table=offers.table[~held].reset_index(drop=True))))
    texts, labels = offers.text(getattr(offers.columns, part)), offers.labels.codes
    queries = random.permutation(np.flatnonzero(held & (labels >= 0)))[:MAX_QUERIES]
    hits = pd.Series(0, RANKINGS)
    for row in queries:
        try:
            scores = score_offers(index, texts[row].as_py())
        except OffermapError:
            continue
        for ranking in RANKINGS:
            best = best_first(scores.by(ranking), index.analysis.corpus.order, TOP)
            hits[ranking] += np.sum(labels[~held][best] == labels[row])
    return hits / (TOP * len(queries))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="offers with titles and labels")
    parser.add_argument("--draws", type=int, default=3, help="how many times to hold out a fifth (default: 3)")
    parser.add_argument("--query", choices=("title", "description"), default="title", help="the part to search with")
    arguments = parser.parse_args()
    table = pd.DataFrame(columns=RANKINGS, dtype=float)
    for path in arguments.files:
        offers = read_offers(path)
        if not (getattr(offers.columns, arguments.query) and offers.columns.label):
            parser.error(f"{path} needs a {arguments.query} column and a label column.")
        draws = [precision(offers, arguments.query, seed) for seed in range(1, arguments.draws + 1)]
        table.loc[path.name] = sum(draws) / len(draws)
    table.loc["mean"] = table.mean()
    print(table.round(3))


if __name__ == "__main__":
    main()
