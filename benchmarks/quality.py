"""Score clusterings against labels that they never see, over many draws of each labelled file.

python benchmarks/quality.py [FILE ...] [--draws N] [--ablation]
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from offermap.core.clusters import merged
from offermap.core.clusters.agreement import score_with_misses
from offermap.core.clusters.suggestion import suggest_clusters
from offermap.core.model import fit_model
from offermap.core.offers import Offers, read_offers
from offermap.core.settings import PAPER_METHODS, Settings, TextSettings
from offermap.core.space import families, recommended, titles
from offermap.core.text.corpus import Corpus, build_corpus

SAMPLES = sorted((Path(__file__).parents[1] / "sample_data").glob("offers_*.csv"))
SMALL_FILE = 300
Method = Callable[[Offers, Corpus], np.ndarray]


def draws(labels: pd.Series, repeats: int) -> Iterator[tuple[str, pd.Index]]:
    """The kind and the rows of each draw."""
    random, sizes = np.random.default_rng(0), labels.value_counts()
    yield "whole", labels.index
    for _ in range(repeats):
        count = random.integers(min(3, len(sizes)), min(7, len(sizes)) + 1)
        yield "some labels", labels.index[labels.isin(random.permutation(sizes.index)[:count])]
        large = random.choice(sizes.index[:3])
        others = labels[labels.isin(random.permutation(sizes.index.drop(large))[:count])]
        others = others.sample(min(len(others), sizes[large]), random_state=random)
        yield "one large label", labels.index[labels == large].union(others.index)
        yield "small", labels.sample(min(SMALL_FILE, len(labels)), random_state=random).index


def product(offers: Offers, corpus: Corpus, **changes: Any) -> np.ndarray:
    """The clusters of `analyse`, without the time that it takes to count the words again and to name the clusters."""
    settings = Settings().change(**changes)
    clusters = settings.clustering.clusters or len(offers.labels.categories)
    return fit_model(corpus.counts[corpus.fitted], settings, clusters).place(corpus.counts)


def with_suggested_number(offers: Offers, corpus: Corpus) -> np.ndarray:
    counts = corpus.counts[corpus.fitted]
    points = recommended.fit_recommended(counts, recommended.USUAL_DIMENSIONS).project(counts)
    return product(offers, corpus, clusters=suggest_clusters(points).clusters)


def with_text_settings(settings: TextSettings, offers: Offers, corpus: Corpus) -> np.ndarray:
    return product(offers, build_corpus(offers, settings))


def with_constant(module: object, name: str, value: object, offers: Offers, corpus: Corpus) -> np.ndarray:
    with patch.object(module, name, value):
        return product(offers, corpus)


def scikit_learn(offers: Offers, corpus: Corpus) -> np.ndarray:
    """TF-IDF, LSA and k-means, with no cleaning."""
    title, description = (offers.text(name).to_pandas() for name in (offers.columns.title, offers.columns.description))
    weighted = TfidfVectorizer(max_df=0.5, min_df=5).fit_transform(title + ". " + description)
    points = TruncatedSVD(min(100, *weighted.shape), random_state=0).fit_transform(weighted)
    return KMeans(len(offers.labels.categories), n_init=3, random_state=0).fit_predict(normalize(points)) + 1


def without_views(*views: int) -> Method:
    weights = tuple(0 if view in views else weight for view, weight in enumerate(recommended.VIEW_WEIGHTS))
    return partial(with_constant, recommended, "VIEW_WEIGHTS", weights)


METHODS: dict[str, Method] = {
    "recommended": product,
    "recommended, suggested number": with_suggested_number,
    **{method: partial(product, method=method) for method in PAPER_METHODS},
    "scikit-learn": scikit_learn,
}
ABLATIONS: dict[str, Method] = {
    "recommended": product,
    "no family view": partial(with_constant, families, "FULL_WEIGHT", 0),
    "boilerplate kept": partial(with_text_settings, TextSettings(drop_boilerplate=False)),
    "no LSA view": without_views(0),
    "no CA view": without_views(1),
    "no title views": without_views(2, 3),
    "title words equally reliable": partial(with_constant, titles, "LEAST_RELIABILITY", 100),
    "k-means as the clusterer": partial(product, clusterer="kmeans"),
    "one run": partial(with_constant, merged, "MAX_RUNS", 1),
}


def measure(files: list[Path], methods: dict[str, Method], repeats: int) -> pd.DataFrame:
    """One row for each file, draw and method."""
    rows = []
    for file in files:
        whole = read_offers(file)
        labels = pd.Series(whole.labels).dropna().astype(str)
        if labels.nunique() < 2:
            raise SystemExit(f"{file} has fewer than two labels. Give files with a label column.")
        for kind, drawn in draws(labels, repeats):
            offers = whole.take(drawn.to_numpy())
            corpus = build_corpus(offers, TextSettings())
            for name, method in methods.items():
                scores = score_with_misses(offers.labels.codes, method(offers, corpus))
                rows.append({"file": file.stem, "draw": kind, "method": name, **vars(scores)})
    return pd.DataFrame(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=SAMPLES)
    parser.add_argument("--draws", type=int, default=3, help="of each kind, from each file")
    parser.add_argument("--ablation", action="store_true", help="leave out one step of the method at a time")
    arguments = parser.parse_args()
    results = measure(arguments.files, ABLATIONS if arguments.ablation else METHODS, arguments.draws)
    for score in ("kappa", "adjusted_rand"):
        for rows, columns in ((results, "draw"), (results[results.draw == "whole"], "file")):
            table = rows.pivot_table(score, "method", columns, margins=True, margins_name="mean", sort=False)
            print(f"{score}, by {columns}\n{table.drop('mean').round(3).to_string()}\n")


if __name__ == "__main__":
    main()
