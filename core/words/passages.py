"""The piece of an offer's text that shows why it was found."""

import numpy as np

from ..text.scanner import BREAK, Span, scan
from .index import Index
from .stream import full_texts

PASSAGE_WORDS = 40
LEAD_WORDS = 8  # kept before the best word, when a sentence must be cut
SHORT_SENTENCE = 12  # in tokens; the few words of a heading prove little
OPENING, CLOSING = tuple("([“$"), tuple(")]”%")


def best_passages(index: Index, rows: np.ndarray, keywords: np.ndarray, meaning: np.ndarray) -> list[str]:
    """Each offer's sentence with most of the query's words or, failing that, the closest in meaning."""
    stream, holders = index.stream, np.diff(index.postings.indptr)
    # A word is close in meaning when the offers that hold it are, on average, closer than the others.
    above = (meaning - meaning[index.analysis.corpus.included].mean()).astype(np.float32)
    closeness = np.maximum(above @ index.postings, 0) / (holders + 2) * stream.meaningful
    asked = np.zeros(len(holders))
    asked[keywords] = 1 + index.rarity[keywords]
    weights = asked + closeness / 10

    passages, titled = [], index.analysis.offers.columns.title is not None
    for row, text in zip(rows, full_texts(index.analysis.offers, rows), strict=True):
        scores = _sentence_scores(stream.stems[stream.tokens.batch(slice(row, row + 1))[0]], asked, closeness)
        if titled and (scores[1:] >= 0).any():
            scores[0] = -1  # the title is shown beside the passage
        spans = sentence_spans(text, int(scores.argmax()))
        best = int(np.argmax([weights[stream.number(span.word)] for span in spans] or [0]))
        passages.append(excerpt(text, spans, min(best - LEAD_WORDS, len(spans) - PASSAGE_WORDS), PASSAGE_WORDS))
    return passages


def _sentence_scores(stems: np.ndarray, asked: np.ndarray, closeness: np.ndarray) -> np.ndarray:
    """One score for each sentence of an offer; -1 for an empty one."""
    sentences = np.cumsum(stems == 0) - (stems == 0)
    sizes = np.bincount(sentences)
    holders, distinct = np.divmod(np.unique(sentences * len(asked) + stems), len(asked))
    close = np.bincount(holders, closeness[distinct]) / np.maximum(sizes, SHORT_SENTENCE)
    return np.where(sizes > 1, np.bincount(holders, asked[distinct]) + close, -1)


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
