"""The frequent words and phrases of the offers, each with its context."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..cache import derived
from ..progress import Progress, silent
from ..text.scanner import PAUSE
from ..text.stream import FIRST_WORD
from .collocations import find_collocations
from .contexts import CONTEXT_WORDS, Uses
from .full_text import UNKNOWN, FullText, Pattern, full_text
from .index import Index
from .queries import SUGGESTIONS, UnknownWords, respellings, typed_words
from .sentences import DistinctSentences, distinct_sentences

SAMPLE_TOKENS = 2_000_000  # relations are read from random offers with this many, which bounds time and memory
ENOUGH_OFFERS = 300  # a word in fewer of those offers brings its own sentences, from up to this many others
MIN_ENTRIES, MAX_WORDS = 500, 15_000  # kept however thin their contexts; and a bound on memory
MIN_USES, MAX_MIN_USES, SENTENCES_PER_USE = 2, 20, 2_000  # the floor for an entry rises with the corpus
MIN_PHRASE_USES = 3  # any two words may meet twice


@dataclass(frozen=True, eq=False)
class Entries:
    """The words and phrases that can be proposed."""

    table: pd.DataFrame  # `word`, its `first` and `last` stems, `uses`
    contexts: sparse.csr_array  # (entries, stems)
    offers: sparse.csr_array  # (entries, offers) 1 where an offer uses one


@dataclass(frozen=True, eq=False)
class Usage:
    """Where a word or phrase is used."""

    stems: tuple[int, ...]
    as_typed: bool  # some offer holds it as typed; otherwise its other forms stand for it
    rows: np.ndarray  # all the offers that hold it
    other_forms: dict[str, int]  # those with the same stems, and how many offers hold each
    sentences: DistinctSentences  # that its relations are read from
    uses: Uses  # in those


@dataclass(frozen=True, eq=False)
class Thesaurus:
    """An analysis, seen as words and their relations. What it needs is kept in the analysis's cache."""

    index: Index

    @property
    def sentences(self) -> DistinctSentences:
        """Those that relations are read from."""
        return _sentences(self.index.analysis)

    @property
    def entries(self) -> Entries:
        """The words and phrases that can be proposed."""
        return thesaurus_entries(self.index.analysis)

    def look_up(self, text: str) -> Usage:
        """Any word or phrase, frequent or not: as typed or, if no offer holds that, in any form."""
        analysis = self.index.analysis  # only the latest word is kept, since each may hold a copy of the sentences
        return analysis.cache.get("usage", (analysis.corpus, text), lambda: _look_up(analysis, text))


def build_thesaurus(index: Index, progress: Progress = silent) -> Thesaurus:
    """Prepare an index for `relations`, `concordance` and the like."""
    progress("Reading the sentences", 0.3)
    _sentences(index.analysis)
    progress("Gathering the contexts", 0.6)
    thesaurus_entries(index.analysis)
    return Thesaurus(index)


@derived("corpus")
def thesaurus_entries(analysis: Analysis) -> Entries:
    """The frequent words, then the frequent phrases."""
    text, sentences = full_text(analysis), _sentences(analysis)
    floor = int(np.clip(len(sentences) // SENTENCES_PER_USE, MIN_USES, MAX_MIN_USES))
    words, word_uses = _frequent_words(text, sentences.usable.ids, floor)
    phrases, phrase_uses = find_collocations(text, sentences, max(floor, MIN_PHRASE_USES))
    phrase_uses = phrase_uses._replace(entries=phrase_uses.entries + len(words))
    uses = Uses(*map(np.concatenate, zip(word_uses, phrase_uses, strict=True)))
    table = pd.concat([words, phrases], ignore_index=True)
    table["uses"] = np.bincount(uses.entries, minlength=len(table))

    contexts = sentences.contexts(uses, len(table))
    sizes = np.diff(contexts.indptr)
    # A thin context resembles any other by accident, so an entry needs a full one if the corpus has enough of them.
    kept = np.flatnonzero(sizes >= np.sort(sizes)[-MIN_ENTRIES:].min(initial=CONTEXT_WORDS))
    offers = sentences.offers_using(uses, len(table), len(text.tokens))
    return Entries(table.iloc[kept], contexts[kept], offers[kept])


def _look_up(analysis: Analysis, typed: str) -> Usage:
    text, words = full_text(analysis), typed_words(typed)
    spoken = [place for place, word in enumerate(words) if word != PAUSE]
    words = words[spoken[0] : spoken[-1] + 1]
    any_form, as_typed = text.in_any_form(words), text.as_typed(words)
    rows, forms = text.occurrences(any_form)
    if not len(rows):
        raise _unknown(text, typed, [word for word in words if word != PAUSE])
    is_typed = (as_typed.number_of_form[forms] == as_typed.numbers).all(axis=1)
    pattern, holders = (as_typed, np.unique(rows[is_typed])) if is_typed.any() else (any_form, np.unique(rows))

    sentences = _with_enough_uses(analysis, pattern, holders)
    starts = pattern.find(sentences.forms)
    uses = Uses(np.zeros(len(starts), int), starts, starts + len(words))
    others = _offers_by_form(text, rows[~is_typed], forms[~is_typed])
    return Usage(any_form.numbers, bool(is_typed.any()), holders, others, sentences, uses)


def _with_enough_uses(analysis: Analysis, pattern: Pattern, holders: np.ndarray) -> DistinctSentences:
    """The sample's sentences, and more of those with the pattern if it is rare there."""
    sampled, order = _sample(analysis), analysis.corpus.order
    others = order[np.isin(order, np.setdiff1d(holders, sampled))]
    if not len(others) or len(holders) - len(others) >= ENOUGH_OFFERS:
        return _sentences(analysis)
    more = _read(analysis, others[:ENOUGH_OFFERS])
    return _sentences(analysis).followed_by(more.take(np.unique(more.forms.rows_at(pattern.find(more.forms)))))


@derived("corpus")
def _sample(analysis: Analysis) -> np.ndarray:
    """The rows that relations are read from: random ones, with reposts last."""
    corpus = analysis.corpus
    rows = corpus.reposts_last(corpus.rows_where(corpus.included))
    return rows[: 1 + np.searchsorted(np.cumsum(full_text(analysis).tokens.sizes[rows]), SAMPLE_TOKENS)]


@derived("corpus")
def _sentences(analysis: Analysis) -> DistinctSentences:
    return _read(analysis, _sample(analysis))


def _read(analysis: Analysis, rows: np.ndarray) -> DistinctSentences:
    text, ignored = full_text(analysis), analysis.settings.text.excluded_words
    usable = text.meaningful & ~text.whole.keys.isin(text.lexicon.ignored_stems(ignored))
    return distinct_sentences(text, rows, usable, list(ignored))


def _frequent_words(text: FullText, stems: np.ndarray, floor: int) -> tuple[pd.DataFrame, Uses]:
    counts = np.bincount(stems, minlength=len(text.spellings))
    counts[:FIRST_WORD] = 0
    kept = np.argsort(-counts, kind="stable")[: min(MAX_WORDS, np.sum(counts >= floor))]
    entries = pd.Index(kept).get_indexer(np.arange(len(counts)))[stems]
    starts = np.flatnonzero(entries >= 0)
    words = pd.DataFrame({"word": text.spellings[kept], "first": kept, "last": kept})
    return words, Uses(entries[starts], starts, starts + 1)


def _offers_by_form(text: FullText, rows: np.ndarray, forms: np.ndarray) -> dict[str, int]:
    """How many offers hold each wording among some occurrences, the commonest first."""
    words = text.tokens.words.lowered
    kinds = pd.DataFrame(forms).groupby(list(range(forms.shape[1]))).ngroup().to_numpy()
    wordings = forms[np.unique(kinds, return_index=True)[1]]
    spelt = np.array([" ".join(words[form] for form in wording) for wording in wordings], object)
    return pd.Series(rows).groupby(spelt[kinds]).nunique().sort_values(ascending=False, kind="stable").to_dict()


def _unknown(text: FullText, typed: str, words: list[str]) -> UnknownWords:
    """Suggest another spelling or, for a phrase, its words one by one."""
    apart = [
        word for word in dict.fromkeys(words) if text.number(word) != UNKNOWN and text.meaningful[text.number(word)]
    ]
    return UnknownWords(" ".join(typed.split()), respellings(text, words) or apart[:SUGGESTIONS])
