"""The frequent words and phrases of the offers, each with its context."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..progress import Progress, silent
from ..text.scanner import words_of
from .contexts import CONTEXT_WORDS, Uses
from .index import Index
from .phrases import find_phrases
from .sentences import DistinctSentences, distinct_sentences
from .stream import PAUSE, UnknownWords, typed_words

SAMPLE_TOKENS = 3_000_000  # the entries and their contexts come from this many, which bounds time and memory
MIN_ENTRIES, MAX_WORDS = 500, 15_000
MIN_USES, MAX_MIN_USES, SENTENCES_PER_USE = 2, 20, 2_000  # the floor for an entry rises with the corpus


@dataclass(frozen=True, eq=False)
class Thesaurus:
    index: Index
    sentences: DistinctSentences
    entries: pd.DataFrame  # the words and phrases that can be proposed: word, first and last stems, uses
    contexts: sparse.csr_array  # (entries, stems)
    points: np.ndarray  # (entries, dimensions)

    def look_up(self, text: str) -> tuple[tuple[int, ...], Uses]:
        """The stems of any word or phrase, frequent or not, and its uses in the distinct sentences."""
        stream, words = self.index.stream, typed_words(text)
        spoken = [position for position, word in enumerate(words) if word != PAUSE]
        words = words[spoken[0] : spoken[-1] + 1]
        phrase = tuple(map(stream.number, words))
        starts = stream.find(phrase, self.sentences.tokens)
        if not len(starts) and not len(stream.find(phrase, stream.tokens)):
            words = [word for word in words if word != PAUSE]
            apart = [word for word in words if stream.number(word) >= 0 and stream.meaningful[stream.number(word)]]
            raise UnknownWords(" ".join(text.split()), stream.respellings(words) or list(dict.fromkeys(apart))[:3])
        return phrase, Uses(np.zeros(len(starts), int), starts, starts + len(phrase))


def build_thesaurus(index: Index, progress: Progress = silent) -> Thesaurus:
    stream = index.stream
    progress("Reading the sentences", 0.05)
    excluded = [stream.number(word) for text in index.analysis.settings.text.excluded_words for word in words_of(text)]
    usable = stream.meaningful & ~np.isin(np.arange(len(stream.meaningful)), excluded)
    sentences = distinct_sentences(stream, index.analysis.corpus.order, usable)

    progress("Finding the phrases", 0.4)
    sampled = max(1, int(np.searchsorted(sentences.tokens.offsets[1:], SAMPLE_TOKENS)))
    ids, _ = sentences.tokens.batch(slice(0, sampled))
    floor = int(np.clip(sampled // SENTENCES_PER_USE, MIN_USES, MAX_MIN_USES))
    words, word_uses = _frequent_words(index, ids, usable, floor)
    phrases, phrase_uses = find_phrases(stream, ids, usable, max(floor, 3))
    phrase_uses = phrase_uses._replace(entries=phrase_uses.entries + len(words))
    uses = Uses(*map(np.concatenate, zip(word_uses, phrase_uses, strict=True)))
    entries = pd.concat([words, phrases], ignore_index=True)
    entries["uses"] = np.bincount(uses.entries, minlength=len(entries))

    progress("Gathering the contexts", 0.6)
    contexts, points = sentences.contexts(uses, len(entries)), sentences.points(uses, len(entries), index.points)
    sizes = np.diff(contexts.indptr)
    # A thin context resembles any other by accident, so an entry needs a full one if the corpus has enough of them.
    kept = np.flatnonzero(sizes >= np.sort(sizes)[-MIN_ENTRIES:].min(initial=CONTEXT_WORDS))
    return Thesaurus(index, sentences, entries.iloc[kept], contexts[kept], points[kept])


def _frequent_words(index: Index, ids: np.ndarray, usable: np.ndarray, floor: int) -> tuple[pd.DataFrame, Uses]:
    stems = index.stream.stems[ids]
    counts = np.bincount(stems, minlength=len(usable)) * usable
    kept = np.argsort(-counts, kind="stable")[: min(MAX_WORDS, np.sum(counts >= floor))]
    entries = pd.Index(kept).get_indexer(stems)
    starts = np.flatnonzero(entries >= 0)
    words = pd.DataFrame({"word": index.stream.spellings[kept], "first": kept, "last": kept})
    return words, Uses(entries[starts], starts, starts + 1)
