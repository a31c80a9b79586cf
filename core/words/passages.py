"""The piece of an offer's text that shows why it was found."""

import numpy as np
from scipy import sparse

from ..analysis import Analysis
from ..cache import derived
from ..text.counts import document_frequency
from ..text.scanner import BREAK, Span, scan
from ..text.stream import FIRST_WORD, Stream
from .full_text import full_text
from .index import Index

PASSAGE_WORDS = 40  # about two lines of a list
LEAD_WORDS = 8  # kept before the best word, when a sentence must be cut
SHORT_SENTENCE = 12  # in tokens; the few words of a heading prove little
SAMPLE_OFFERS = 5_000  # enough to tell which words go with a meaning
FEW_HOLDERS = 2  # the closeness of a word in so few offers is halved, since it may be luck
CLOSENESS_WEIGHT = 0.1  # so small that a word asked for always leads the passage
OPENING, CLOSING = tuple("([“$"), tuple(")]”%")


def best_passages(index: Index, rows: np.ndarray, keywords: dict[int, float], meaning: np.ndarray) -> list[str]:
    """Each offer's sentence with most of the query's words or, failing that, the closest in meaning.

    `keywords` gives the IDF of each of the query's stems, and `meaning` each offer's closeness to the query.
    """
    text, tokenised = index.text, index.analysis.corpus.text
    sample, holding = _sample(index.analysis)
    # A word is close in meaning when the offers that hold it are, on average, closer than the others.
    above = (meaning[sample] - meaning[sample].mean()).astype(np.float32)
    closeness = np.maximum(above @ holding, 0) / (document_frequency(holding) + FEW_HOLDERS) * text.meaningful
    asked = np.zeros(len(closeness))
    asked[list(keywords)] = [1 + idf for idf in keywords.values()]
    weights = np.append(asked + CLOSENESS_WEIGHT * closeness, 0)  # an unknown word, at -1, never leads

    passages, offers = [], text.whole.take(rows)
    for place, written in enumerate(tokenised.written_together(tokenised.roles, rows)):
        scores = _sentence_scores(offers.take(slice(place, place + 1)).by_sentence(), asked, closeness)
        if "title" in tokenised.roles and (scores[1:] >= 0).any():
            scores[0] = -1  # the title is shown beside the passage
        spans = sentence_spans(written, int(scores.argmax()))
        best = int(np.argmax([weights[text.number(span.word)] for span in spans] or [0]))
        passages.append(excerpt(written, spans, min(best - LEAD_WORDS, len(spans) - PASSAGE_WORDS), PASSAGE_WORDS))
    return passages


@derived("corpus")
def _sample(analysis: Analysis) -> tuple[np.ndarray, sparse.csr_array]:
    """Some offers at random, and a 1 for each stem that they hold."""
    corpus = analysis.corpus
    rows = corpus.rows_where(corpus.included)[:SAMPLE_OFFERS]
    return rows, full_text(analysis).whole.count(rows).sign()


def _sentence_scores(sentences: Stream, asked: np.ndarray, closeness: np.ndarray) -> np.ndarray:
    """One score for each sentence of an offer, to which each of its words adds once; -1 for one with no word."""
    holders, stems = np.divmod(np.unique(sentences.rows.astype(np.int64) * len(asked) + sentences.ids), len(asked))
    close = np.bincount(holders, closeness[stems]) / np.maximum(sentences.sizes, SHORT_SENTENCE)
    return np.where(sentences.sum(sentences.ids >= FIRST_WORD) > 0, np.bincount(holders, asked[stems]) + close, -1)


def sentence_spans(text: str, number: int) -> list[Span]:
    """The words of one sentence, numbered as in the stream."""
    spans = []
    for span in scan(text):
        if span.word == BREAK:
            number -= 1
            if number < 0:
                break
        elif number == 0:
            spans.append(span)
    return spans


def excerpt(text: str, spans: list[Span], first: int, count: int) -> str:
    """The text of `count` words from the `first`, with an ellipsis where the sentence goes on."""
    first = max(first, 0)
    kept = spans[first : first + count]
    if not kept:
        return ""
    start, end = kept[0].start, kept[-1].end
    start -= text.endswith(OPENING, 0, start)
    end += text.startswith(CLOSING, end)
    words = " ".join(text[start:end].split())
    return f"{'… ' * (first > 0)}{words}{' …' * (first + count < len(spans))}"
