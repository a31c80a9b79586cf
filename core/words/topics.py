"""The themes that run through the offers. An offer is in one cluster, but covers several topics."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..describe.grouping import group_by
from ..errors import OffermapError
from ..offers import with_results
from ..progress import Progress, silent
from ..text.counts import row_sums
from .listing import best_first, describe_offers
from .plsa import MAX_STEPS, Plsa, fit_plsa

DEFAULT_TOPICS, MAX_TOPICS = 10, 50  # an offer's main topics are bits of one 64-bit number
NAME_WORDS = 3  # in a topic's name, which must fit a chart's label
STEPS_PER_REPORT = 25  # of EM, between two reports of progress
MAIN_SHARE = 0.25  # of an offer, from which a topic is named in its row of the export
SHORT_OFFER = 10  # terms; so few can all fall in one topic by accident


@dataclass(frozen=True, eq=False)
class Topics:
    """Topics are numbered from 1, the largest first."""

    analysis: Analysis
    model: Plsa
    coverage: np.ndarray  # (offers, topics); rows sum to 1, or are NaN for an offer with no term

    @property
    def names(self) -> dict[int, str]:
        """Each topic's likeliest words, by number."""
        return {topic: ", ".join(self.words(topic, NAME_WORDS).word) for topic in range(1, len(self.model.words) + 1)}

    def summary(self, top: int = 10, unit: str = "rows") -> pd.DataFrame:
        """Each topic's `name`, mean `share` of an offer, number of `offers` where it leads, and first `words`.

        Offers are counted in `unit`: "rows", "jobs" or "positions".
        """
        names, is_placed = self.names, ~np.isnan(self.coverage[:, 0])
        placed, weights = self.coverage[is_placed], self.analysis.weights_in(unit)[is_placed]
        columns = {
            "name": list(names.values()),
            "share": weights @ placed / max(weights.sum(), 1),
            "offers": np.bincount(placed.argmax(axis=1), weights, minlength=len(names)).astype(int),
            "words": [", ".join(self.words(topic, top).word) for topic in names],
        }
        return pd.DataFrame(columns, index=pd.Index(names, name="topic"))

    def words(self, topic: int, top: int = 20) -> pd.DataFrame:
        """A topic's likeliest words, with their `probability` there and in the `background`."""
        probabilities = self.model.words[self._column(topic)]
        best = best_first(probabilities, np.arange(len(probabilities)), top)
        terms = self.analysis.corpus.vocabulary.terms
        words = [terms[term] for term in best]
        return pd.DataFrame(
            {"word": words, "probability": probabilities[best], "background": self.model.background[best]}
        )

    def against(self, by: str = "cluster", unit: str = "rows") -> pd.DataFrame:
        """Clusters or labels x topics: the mean coverage of their offers, counted in `unit`. Rows sum to 1."""
        grouping, weights = group_by(self.analysis, by), self.analysis.weights_in(unit) * ~np.isnan(self.coverage[:, 0])
        sizes = grouping.sizes(weights)
        sums = pd.DataFrame(
            grouping.membership(weights) @ self.coverage, sizes.index, pd.Index(self.names, name="topic")
        )
        return sums.div(sizes, axis="index")[sizes > 0]

    def best_offers(self, topic: int, top: int = 20) -> pd.DataFrame:
        """The offers that best show a topic, reposts aside, with its `share` of each; indexed by row."""
        corpus, shares = self.analysis.corpus, np.nan_to_num(self.coverage[:, self._column(topic)])
        lengths = row_sums(corpus.counts.title) + row_sums(corpus.counts.body)
        original = (corpus.originals == np.arange(len(shares))) & self.analysis.in_scope
        rows = best_first(shares * lengths / (lengths + SHORT_OFFER) * original, corpus.order, top)
        return describe_offers(self.analysis, rows).assign(share=shares[rows])

    def table(self) -> pd.DataFrame:
        """Every input row and column, then one `topic_N` share for each topic, and `themes`, the main ones by name."""
        shares = pd.DataFrame(self.coverage.round(9), columns=[f"topic_{topic}" for topic in self.names])
        return with_results(self.analysis.offers.table, shares.assign(themes=self._main_topics()))

    def _main_topics(self) -> pd.Categorical:
        """For each offer, as "topic_2: nurse, patient, care", its leading topic and any other with MAIN_SHARE."""
        shares = np.nan_to_num(self.coverage)
        is_main = (shares >= MAIN_SHARE) | ((shares == shares.max(axis=1, keepdims=True)) & (shares > 0))
        codes, sets = pd.factorize(is_main @ 2 ** np.arange(shares.shape[1]), sort=True)  # a bit for each topic
        keys = [f"topic_{topic}: {name}" for topic, name in self.names.items()]
        named = [" | ".join(key for bit, key in enumerate(keys) if bits >> bit & 1) for bits in sets.tolist()]
        return pd.Categorical.from_codes(codes, pd.Index(named, dtype="str")).set_categories(
            [name for name in named if name]
        )

    def _column(self, topic: int) -> int:
        if not 1 <= topic <= len(self.model.words):
            raise OffermapError(f"There is no topic {topic}. Choose a number from 1 to {len(self.model.words)}.")
        return topic - 1


def most_topics(analysis: Analysis) -> int:
    """The largest number of topics that can be asked for."""
    return min(MAX_TOPICS, len(analysis.corpus.fitted), len(analysis.corpus.vocabulary.terms))


def find_topics(analysis: Analysis, topics: int | None = None, progress: Progress = silent) -> Topics:
    """Fit the topics on the offers that shape the analysis, then measure their shares of every offer."""
    most = most_topics(analysis)
    if topics is not None and not 1 <= topics <= most:
        raise OffermapError(f"With these offers, the number of topics must be from 1 to {most}, not {topics:,}.")
    return Topics(analysis, *fit_topics(analysis, topics or min(DEFAULT_TOPICS, most), progress))


@derived("corpus")
def fit_topics(analysis: Analysis, topics: int, progress: Progress = silent) -> tuple[Plsa, np.ndarray]:
    """The model and each offer's coverage, with the largest topic first."""
    corpus = analysis.corpus

    def report(step: int) -> None:
        if step % STEPS_PER_REPORT == 0:
            progress("Refining the topics", 0.8 * step / MAX_STEPS)

    model = fit_plsa(corpus.counts[corpus.fitted].total, topics, report)
    progress("Measuring each offer's topics", 0.8)
    coverage = model.coverage(corpus.counts.total)
    coverage[corpus.counts.sizes == 0] = np.nan
    by_size = np.argsort(-np.nansum(coverage, axis=0).round(3), kind="stable")
    return replace(model, words=model.words[by_size]), coverage[:, by_size]
