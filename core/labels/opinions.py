"""Read opinions in phrases, since single words mistake "not good" for praise."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..cache import derived
from ..progress import Progress, silent
from ..text.counts import document_frequency
from ..text.lexicon import lexicon
from ..text.scanner import scan
from ..text.tokenised import TokenisedText
from .classifier import Classifier, training_set
from .examples import Examples
from .polarity import opinions_among, tones
from .terms import rows_holding, strongest

LENGTHS = (1, 2, 3)
FEW_TEXTS = 10  # the weight of a phrase in so few texts is halved, since it may be luck
# The stop words that change a phrase's sense, and so may open it, or close it: "not good", "works well".
OPENERS = {"not", "no", "never", "very", "too", "pas", "jamais", "sans", "très", "trop", "muy", "nicht", "sehr"}
CLOSERS = {"well", "again", "bien", "gut"}
REST_OF_WORD = re.compile(r"(?:[\w’'])*")


@dataclass(frozen=True, eq=False)
class OpinionStudy:
    """One classifier for each length of phrase, and its scores."""

    examples: Examples
    classifiers: dict[int, Classifier]  # by the length of their longest phrases
    cells: dict[int, sparse.csr_array]  # the training rows' features, likewise
    scores: pd.DataFrame  # ngrams, phrases, and the `training` and `held_out` accuracies
    baseline: float  # the accuracy of always answering the commonest label
    tested: int
    left_out: int  # texts whose label is no opinion

    @property
    def best(self) -> int:
        """The length with the best held-out score; the shortest of those that tie."""
        return int(self.scores.ngrams[self.scores.held_out.idxmax()])

    def rows_holding(self, phrase: str) -> np.ndarray:
        """The training rows that hold a phrase, given as its `key`."""
        length = len(phrase.split())
        return rows_holding(phrase, self.classifiers[length].features, self.cells[length], self.examples.training)


@derived("offers", "corpus", "labels")
def opinion_study(analysis: Analysis, progress: Progress = silent) -> OpinionStudy:
    """Learn the labels from each length of phrase. What a length learns by heart is the gap between its two scores.

    Raises:
        OffermapError: The labels are too few to learn from.
    """
    opinions = opinions_among(analysis.labels)
    labels = analysis.labels if opinions is None else opinions
    first = training_set(analysis.offers, labels, analysis.corpus, analysis.settings.text, LENGTHS[0])
    classifiers, cells, rows = {}, {}, []
    for done, ngrams in enumerate(LENGTHS):
        progress(f"Learning from phrases of length {ngrams}", done / len(LENGTHS))
        training = replace(first, config=replace(first.config, ngrams=ngrams))
        features, table = training.fit_features()
        _, held_out = training.cross_validate(table)
        classifiers[ngrams] = training.fit(features, table, held_out)
        cells[ngrams] = table[: len(held_out)]
        seen, unseen = training.score(classifiers[ngrams].ridge.scores(cells[ngrams])), training.score(held_out)
        rows.append((ngrams, int(np.sum(features.names != "")), seen.accuracy, unseen.accuracy))
    scores = pd.DataFrame(rows, columns=["ngrams", "phrases", "training", "held_out"])
    left_out = int(np.sum(analysis.labels.notna() & labels.isna()))
    return OpinionStudy(first.examples, classifiers, cells, scores, unseen.baseline, unseen.offers, left_out)


@derived("offers", "corpus", "labels")
def opinion_phrases(analysis: Analysis, length: int, count: int = 15) -> pd.DataFrame:
    """The phrases of that many words that weigh most. Ratings have two sides, and other labels one each.

    Returns:
        `side`, `term` (as it is written), `weight`, and the `key` that finds its texts.
    """
    study = opinion_study(analysis)
    classifier = study.classifiers[length]
    features, weights = classifier.features, classifier.ridge.weights
    columns = _meaningful_phrases(study, length)
    keys = features.names[columns]
    # A phrase is read as a text, so that its words and letters count with it. Its own weight counts again,
    # or else every phrase that holds the strongest word would lead.
    texts = features.config.read(TokenisedText.of(keys, features.config.settings.parts[-1]))
    pulls = features.transform(texts, np.arange(len(keys))) @ weights + weights[columns]
    frequencies = document_frequency(study.cells[length])[columns, None]
    pulls *= frequencies / (frequencies + FEW_TEXTS)

    if (levels := tones(classifier.labels)) is None:
        sides = dict(zip(classifier.labels, pulls.T, strict=True))
    else:  # the weights of a regression on the rating
        leaning = pulls @ (np.array(levels) - np.mean(levels)) / np.ptp(levels)
        sides = {"favourable": leaning, "unfavourable": -leaning}
    phrases = pd.concat([strongest(keys, own, count).assign(side=side) for side, own in sides.items()])
    written = [_as_written(analysis, key, study.rows_holding(key)[:1]) for key in phrases["term"]]
    phrases = phrases.assign(key=phrases["term"], term=written).drop_duplicates(["side", "term"], ignore_index=True)
    return phrases[["side", "term", "weight", "key"]]


def _meaningful_phrases(study: OpinionStudy, length: int) -> np.ndarray:
    """The columns of the phrases that hold a word with a meaning, and neither start nor end with a mere link."""
    term = lexicon(study.classifiers[length].features.config.vocabulary.language).term

    def says_something(phrase: list[str]) -> bool:
        first, last = phrase[0], phrase[-1]
        return bool((term(first) or first in OPENERS) and (term(last) or last in CLOSERS) and any(map(term, phrase)))

    phrases = map(str.split, study.classifiers[length].features.names)
    return np.flatnonzero([len(phrase) == length and says_something(phrase) for phrase in phrases])


def _as_written(analysis: Analysis, key: str, rows: np.ndarray) -> str:
    """A phrase as one of these texts has it, in whole words: "doesn't work" for "not work"."""
    text, words = analysis.corpus.text, key.split()
    for written in text.written_together(text.roles, rows) if len(rows) else ():
        spans = list(scan(written))
        for first, last in zip(range(len(spans)), range(len(words) - 1, len(spans)), strict=False):
            if [span.word for span in spans[first : last + 1]] == words:
                before, after = written[: spans[first].start], written[spans[last].end :]
                opening, closing = REST_OF_WORD.findall(before[::-1])[0][::-1], REST_OF_WORD.findall(after)[0]
                return " ".join(f"{opening}{written[len(before) : spans[last].end]}{closing}".lower().split())
    return key
