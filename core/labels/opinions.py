"""Read opinions in phrases, since single words mistake "not good" for praise."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..cache import derived
from ..offers import Offers
from ..progress import Progress, silent
from ..settings import TextSettings
from ..text.corpus import Corpus
from ..text.counts import document_frequency
from ..text.tokenised import TokenisedText
from .classifier import Classifier, prepare
from .examples import Examples
from .polarity import tones
from .terms import strongest

LENGTHS = (1, 2, 3)
FEW_TEXTS = 10  # the weight of a phrase in so few texts is halved, since it may be luck


@dataclass(frozen=True, eq=False)
class OpinionStudy:
    examples: Examples
    classifiers: dict[int, Classifier]  # by the length of their longest phrases
    cells: dict[int, sparse.csr_array]  # the training rows' features, likewise
    scores: pd.DataFrame  # ngrams, phrases, and the `training` and `held_out` accuracies
    baseline: float  # the accuracy of always answering the commonest label
    tested: int

    @property
    def best(self) -> int:
        """The length with the best held-out score; the shortest of those that tie."""
        return int(self.scores.ngrams[self.scores.held_out.idxmax()])

    def phrases(self, length: int, count: int = 15) -> pd.DataFrame:
        """`side`, `term` and `weight` for phrases of that many words. Ratings have two sides; other labels one each."""
        classifier = self.classifiers[length]
        features, weights, levels = classifier.features, classifier.ridge.weights, tones(classifier.labels)
        names = features.names
        columns = np.flatnonzero([len(name.split()) == length for name in names])
        # A phrase is read as a text, so that its words and letters count with it. Its own weight counts again,
        # or else every phrase that holds the strongest word would lead.
        texts = features.reading.texts(TokenisedText.of(names[columns], features.reading.parts[-1]))
        weights = features.table(texts, np.arange(len(columns))) @ weights + weights[columns]
        holding = document_frequency(self.cells[length])[columns, None]
        weights *= holding / (holding + FEW_TEXTS)
        if levels is None:
            sides = dict(zip(classifier.labels, weights.T, strict=True))
        else:  # the weights of a regression on the rating
            leaning = weights @ (np.array(levels) - np.mean(levels)) / np.ptp(levels)
            sides = {"favourable": leaning, "unfavourable": -leaning}
        tables = [strongest(names[columns], pulls, count).assign(side=side) for side, pulls in sides.items()]
        return pd.concat(tables, ignore_index=True)[["side", "term", "weight"]]


@derived("offers", "corpus", "labels")
def opinion_study(analysis: Analysis, progress: Progress = silent) -> OpinionStudy:
    return study_opinions(analysis.offers, analysis.corpus, analysis.settings.text, progress)


def study_opinions(offers: Offers, corpus: Corpus, settings: TextSettings, progress: Progress = silent) -> OpinionStudy:
    """The gap between training and held-out accuracy is what each length of phrase learns by heart."""
    first = prepare(offers, offers.labels, corpus, settings, LENGTHS[0])
    classifiers, cells, rows = {}, {}, []
    for done, ngrams in enumerate(LENGTHS):
        progress(f"Learning from phrases of length {ngrams}", done / len(LENGTHS))
        lesson = replace(first, reading=replace(first.reading, ngrams=ngrams))
        features, table = lesson.read()
        held_out = lesson.test(table)[1]
        classifiers[ngrams] = lesson.learn(features, table, held_out)
        cells[ngrams] = table[: len(held_out)]
        seen, unseen = lesson.score(classifiers[ngrams].ridge.scores(cells[ngrams])), lesson.score(held_out)
        rows.append((ngrams, int(np.sum(features.names != "")), seen.accuracy, unseen.accuracy))
    scores = pd.DataFrame(rows, columns=["ngrams", "phrases", "training", "held_out"])
    return OpinionStudy(first.examples, classifiers, cells, scores, unseen.baseline, unseen.offers)
