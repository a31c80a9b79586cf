"""What the text stage kept and dropped, for people to check."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from .cleaning import plain_text
from .scanner import sentences_of
from .tokens import Sentences, Tokens
from .vocabulary import Stems

SHOWN = 100


@dataclass(frozen=True, eq=False)
class Tally:
    words: int  # read in all
    boilerplate_words: int
    distinct_terms: int  # before rare and excluded ones go
    stop_words: dict[str, int]  # the most frequent, with their occurrences
    dropped_terms: dict[str, int]  # rare or excluded
    boilerplate: dict[str, int]  # the sentences dropped most often


def tally(
    parts: list[Tokens],
    stems: Stems,
    spellings: np.ndarray,
    kept: np.ndarray,
    dropped: np.ndarray,
    bodies: pa.ChunkedArray,
) -> Tally:
    frequencies = np.concatenate([tokens.frequencies[1:] for tokens in parts])
    words = np.array([word for tokens in parts for word in tokens.words[1:]], dtype=object)
    stem_of = np.concatenate([of_words[1:] for of_words in stems.of_words])
    stop, rare = stem_of < 0, (stem_of >= 0) & ~np.isin(stem_of, kept)
    sentences = parts[1].sentences
    return Tally(
        words=int(frequencies.sum()),
        boilerplate_words=int((sentences.sizes[dropped] - 1).sum()),
        distinct_terms=len(stems.keys),
        stop_words=_commonest(words[stop], frequencies[stop]),
        dropped_terms=_commonest(spellings[stem_of[rare]], frequencies[rare]),
        boilerplate=_examples(sentences, np.flatnonzero(dropped), bodies),
    )


def _commonest(words: np.ndarray, frequencies: np.ndarray) -> dict[str, int]:
    return pd.Series(frequencies).groupby(words, sort=False).sum().nlargest(SHOWN).to_dict()


def _examples(sentences: Sentences, dropped: np.ndarray, bodies: pa.ChunkedArray) -> dict[str, int]:
    _, first, counts = np.unique(sentences.keys[dropped], return_index=True, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:SHOWN]
    shown = dropped[first[commonest]]
    rows = sentences.texts[shown]
    split = {row: sentences_of(plain_text(bodies[row].as_py())) for row in set(rows.tolist())}
    return {
        split[row][sentence - sentences.offsets[row]]: int(count)
        for row, sentence, count in zip(rows, shown, counts[commonest], strict=True)
    }
