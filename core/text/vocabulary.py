"""The terms that a model knows, and the counting of any offers in those terms."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from ..offers import Offers
from ..settings import TextSettings
from .boilerplate import sentences_to_drop
from .counts import Counts
from .lexicon import Lexicon, lexicon
from .tagger import tagged
from .tokens import Tokens, tokenise, word_columns


@dataclass(frozen=True, eq=False)
class Vocabulary:
    language: str
    stems: tuple[str, ...]  # the key of each term
    terms: tuple[str, ...]  # its usual spelling
    boilerplate: np.ndarray  # keys of the sentences to drop

    def count(self, offers: Offers, settings: TextSettings) -> Counts:
        title, body = offer_texts(offers, settings.parts)
        if settings.tagger:
            title, body = tagged(title, self.language), tagged(body, self.language)
        parts = [tokenise(title), tokenise(body)]
        stems = find_stems(parts, lexicon(self.language, settings.tagger), self.stems)
        dropped = sentences_to_drop(parts[1].sentences, self.boilerplate)
        counts = count_stems(parts, stems, dropped, "title" in settings.parts)
        return counts.keep_terms(np.arange(len(self.stems)))


@dataclass(frozen=True, eq=False)
class Stems:
    keys: pd.Index
    of_words: list[np.ndarray]  # for the titles, then the bodies: each word's stem, or -1


def offer_texts(offers: Offers, parts: tuple[str, ...]) -> tuple[pa.ChunkedArray, pa.ChunkedArray]:
    """The titles, and the other chosen parts as one text."""
    return offers.part("title"), offers.body(parts)


def find_stems(parts: list[Tokens], words: Lexicon, known: tuple[str, ...] = ()) -> Stems:
    """Number the stems of all the words: the `known` ones first, then the others in alphabetical order."""
    stems = [[words.term(word) for word in tokens.words] for tokens in parts]
    found = {stem for part in stems for stem in part if stem is not None}
    keys = [*known, *sorted(found.difference(known))]
    number: dict[str | None, int] = {key: index for index, key in enumerate(keys)}
    return Stems(pd.Index(keys, dtype=object), [np.array([number.get(stem, -1) for stem in part]) for part in stems])


def count_stems(parts: list[Tokens], stems: Stems, dropped: np.ndarray, with_title: bool) -> Counts:
    title_stems, body_stems = stems.of_words
    title = parts[0].count(word_columns(np.where(with_title, title_stems, -1), len(stems.keys)))
    body = parts[1].count(word_columns(body_stems, len(stems.keys)), dropped)
    return Counts(title, body, np.zeros(len(parts[0]), np.int32))


def usual_spellings(parts: list[Tokens], stems: Stems) -> np.ndarray:
    """Each stem's most frequent word. Accents get the benefit of the doubt, since people leave them out."""
    words = pd.concat(
        pd.DataFrame({"stem": of_words, "word": tokens.words, "count": tokens.frequencies})
        for tokens, of_words in zip(parts, stems.of_words, strict=True)
    )
    words = words[words.stem >= 0].groupby(["stem", "word"], as_index=False).sum()
    words["count"] *= np.where(words.word.str.isascii(), 1, 4)
    return words.sort_values(["stem", "count"], ascending=[True, False]).drop_duplicates("stem").word.to_numpy()
