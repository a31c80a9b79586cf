"""The catalogue as tables of term counts, stemmed as offers are."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy import sparse

from ..text.stems import stem_parts
from ..text.tokeniser import tokenise_strings
from .catalogue import catalogue


@dataclass(frozen=True, eq=False)
class CatalogueTerms:
    """An entry is one occupation in one language."""

    stems: pd.Index
    words: sparse.csr_array  # (entries, stems) for its tasks and tools
    families: np.ndarray  # (entries,)
    titles: sparse.csr_array  # (titles, stems)
    title_owners: np.ndarray  # (titles,) the entry of each


@lru_cache(maxsize=2)
def catalogue_terms(languages: tuple[str, ...]) -> CatalogueTerms:
    """The catalogue for offers in these languages. One that it lacks gets the English, from which many borrow."""
    framework = catalogue()
    entries = [occupation.wording(language) for language in languages for occupation in framework.occupations]
    titles = [(*entry.titles, entry.group) for entry in entries]
    owners = np.repeat(np.arange(len(entries)), [len(own) for own in titles])
    texts = [entry.words for entry in entries] + [title for own in titles for title in own]

    entry_languages = np.repeat(np.arange(len(languages)), len(framework.occupations))
    spoken = pd.Categorical.from_codes(np.append(entry_languages, entry_languages[owners]), list(languages))
    [stemmed] = stem_parts([tokenise_strings(texts)], spoken)
    counts, families = stemmed.count(), np.tile(framework.family_of, len(languages))
    return CatalogueTerms(stemmed.keys, counts[: len(entries)], families, counts[len(entries) :], owners)
