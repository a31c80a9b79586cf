"""The paper's text step: a spaCy model keeps the lemmas of nouns, verbs and adjectives."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import pyarrow as pa

from ..errors import OffermapError
from .cleaning import plain_texts
from .scanner import sentences_of

KEPT = {"NOUN", "PROPN", "VERB", "ADJ"}  # taggers take the capitalised words of a title for proper nouns
ENDS = {".", "!", "?", ";"}


def tagged(texts: pa.ChunkedArray, language: str) -> pa.ChunkedArray:
    """Each text rewritten as its kept lemmas, a sentence to a line."""
    model = _model(language)
    distinct = plain_texts(texts.combine_chunks()).dictionary_encode()
    documents = model.pipe((_spaced(text, model.max_length) for text in distinct.dictionary.to_pylist()), batch_size=64)
    rewritten = pa.array([" ".join(_lemmas(document)) for document in documents], texts.type)
    return pa.chunked_array([rewritten.take(distinct.indices)])


def _spaced(text: str, limit: int) -> str:
    if len(text) > limit:
        raise OffermapError(f"The tagger reads at most {limit:,} characters an offer. Turn the tagger off.")
    return " ".join(filter(None, sentences_of(text)))


def _lemmas(document: Any) -> Iterator[str]:
    for word in document:
        if word.text in ENDS:
            yield "\n"
        elif word.pos_ in KEPT:
            yield word.lemma_.lower()


@cache
def _model(language: str) -> Any:
    import spacy

    name = f"{language}_core_{'web' if language == 'en' else 'news'}_sm"
    try:
        return spacy.load(name, exclude=["parser", "ner"])
    except OSError:
        raise OffermapError(
            f"The paper's text steps need spaCy's model {name}. Install it with: python -m spacy download {name}"
        ) from None
