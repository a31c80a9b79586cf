"""The text stage from end to end: offers in, term counts out."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from ..errors import OffermapError
from ..offers import Offers
from ..progress import Progress, silent
from ..settings import DEFAULT_PARTS, Filter, TextSettings
from .boilerplate import find_boilerplate
from .counts import Counts, document_frequency, with_values
from .language import check_language, foreign_notices
from .lazy_counts import MAX_STORED_TOKENS
from .lexicon import TAGGED, lexicon
from .reposts import NO_TERM, find_reposts, minhash_signatures
from .stems import usual_spellings, word_frequencies
from .tokenised import TokenisedText
from .vocabulary import Terms, Vocabulary, read_terms

MIN_OFFERS = 5  # the paper's floor for a term
MAX_FLOOR_SHARE = 0.2  # in a small file, the floor asks for no more than this share of the offers
SPARSE_OFFERS = 0.1  # the floor may leave this share of the offers with no term
MAX_RARE_STEMS = 50_000  # more than 10,000 real offers hold, and a bound on the size of a model
MAX_FOREIGN_SHARE = 0.2  # beyond it the file is bilingual, and no language can be set aside


@dataclass(frozen=True, eq=False)
class Corpus:
    """The offers as term counts. Every array has one entry for each offer, even those that a filter leaves out."""

    vocabulary: Vocabulary
    counts: Counts
    included: np.ndarray  # passes the filters
    order: np.ndarray  # all rows in a random order that depends on their text alone; any prefix is a fair sample
    fitted: np.ndarray  # the rows that shape the model, in that order
    originals: np.ndarray  # the row that stands for each offer's group of reposts
    foreign: np.ndarray  # each offer's language if it is not the file's, else ""
    notices: tuple[str, ...]
    text: TokenisedText = field(default=None, compare=False)  # type: ignore[assignment]  # not saved, but put back

    @cached_property
    def languages(self) -> pd.Categorical:
        """Each offer's language. The first category is the main one."""
        others = sorted(set(np.unique(self.foreign).tolist()) - {""})
        codes = np.searchsorted(["", *others], self.foreign)
        return pd.Categorical.from_codes(codes, [self.vocabulary.language, *others])

    @property
    def is_reposted(self) -> np.ndarray:
        """Whether each offer is in a group of reposts, as its original or not."""
        return np.bincount(self.originals, minlength=len(self.originals))[self.originals] > 1

    def rows_where(self, marked: np.ndarray) -> np.ndarray:
        """The marked rows in the corpus's random order, so that any prefix is a fair sample of them."""
        return self.order[marked[self.order]]

    def reposts_last(self, rows: np.ndarray) -> np.ndarray:
        """The rows in the same order, except that the originals come before all reposts."""
        return rows[np.argsort(self.originals[rows] != rows, kind="stable")]


def build_corpus(
    offers: Offers, settings: TextSettings, progress: Progress = silent, text: TokenisedText | None = None
) -> Corpus:
    """Choose the terms and the offers to fit on, and count. The offers' `text` saves tokenising them again."""
    progress("Reading the words", 0.05)
    text = TokenisedText(offers) if text is None else text
    included, notices = _included(offers, settings.filters)
    notices += _missing_parts(offers, settings.parts)
    main, *others = _languages(text, included, settings.language)
    languages = text.detector.tell([main, *others])
    foreign = foreign_languages(languages, included)
    if settings.tagger:
        progress("Tagging the words, which is slow", 0.1)
    terms = read_terms(text, settings, languages, included)

    progress("Dropping boilerplate", 0.3)
    order = random_order(terms)
    boilerplate = _boilerplate(terms) if settings.drop_boilerplate else np.empty(0, np.uint64)
    terms = terms.without_boilerplate(boilerplate).as_chosen(settings.parts)

    if is_huge := terms.body.tokens.sizes.sum() > MAX_STORED_TOKENS:
        terms.body.tokens.forget_sentences()

    progress("Finding reposts", 0.35)
    signatures = minhash_signatures(terms)
    has_terms = signatures[:, 0] != NO_TERM
    if not has_terms.any():
        raise OffermapError(
            f"The offers' {' and '.join(settings.parts).replace('_', ' ')} hold only stop words, numbers or "
            "punctuation, or nothing at all. Check that the right columns are chosen."
        )
    originals = find_reposts(terms, order, signatures) if settings.group_reposts else np.arange(len(offers))
    usable = has_terms & (originals == np.arange(len(offers)))
    aside = settings.set_aside_foreign and np.mean(foreign[usable] != "") <= MAX_FOREIGN_SHARE
    if aside:
        usable &= foreign == ""
    fitted = order[usable[order]][: settings.fit_offers]

    progress("Counting the terms", 0.45)
    sample = np.sort(fitted)
    sample_counts, allowed = terms.count(sample).total, _allowed(terms, settings, languages)
    kept, floor = _frequent_terms(sample_counts, allowed, settings.min_offers)
    set_aside = order[(aside & (foreign != ""))[order]][: settings.fit_offers]
    frequencies = document_frequency(sample_counts) + document_frequency(terms.count(set_aside).total)
    rare = _rare_stems(frequencies, allowed, kept)
    spellings = usual_spellings(word_frequencies([terms.title, terms.body], sample), terms.keys)
    stems, rare_stems = tuple(terms.keys[kept]), tuple(terms.keys[rare])
    vocabulary = Vocabulary(main, stems, tuple(spellings[kept]), boilerplate, tuple(others), rare_stems)
    counts = terms.count_in(vocabulary, lazy=is_huge)

    notices += foreign_notices(foreign, aside)
    if settings.min_offers is None and floor < MIN_OFFERS:
        notices.append(f"Few words recur here, so any that is in {floor} or more offers is used.")
    if usable.sum() > len(fitted):
        notices.append(f"The model was fitted on a random {len(fitted):,} offers, and then placed all the others.")
    fitted = fitted[counts.sizes[fitted] > 0]
    return Corpus(vocabulary, counts, included, order, fitted, originals, foreign, tuple(notices), text)


def foreign_languages(languages: pd.Categorical, included: np.ndarray) -> np.ndarray:
    """Each included offer's language if it is not the main one, else ""."""
    return np.array(["", *languages.categories[1:]])[languages.codes * included]


def _included(offers: Offers, filters: tuple[Filter, ...]) -> tuple[np.ndarray, list[str]]:
    """The offers that pass the filters, and a notice for each value that may be misspelt."""
    included, notices = np.ones(len(offers), bool), []
    for wanted in filters:
        held, absent = offers.holding(wanted.column, wanted.values)
        included &= held
        notices += [f"No offer has “{value}” in “{wanted.column}”. Check its spelling." for value in absent]
    if not included.any():
        raise OffermapError("No offer passes the filters. Remove one, or check the spelling of its values.")
    return included, notices


def _missing_parts(offers: Offers, parts: tuple[str, ...]) -> list[str]:
    """Notices for the parts that were asked for and have no column. Many files lack one of the default two."""
    missing = [part.replace("_", " ") for part in parts if getattr(offers.columns, part) is None]
    if len(missing) == len(parts):
        raise OffermapError(f"No column holds the offers' {' or '.join(missing)}. Choose one, or read other parts.")
    return [f"No column holds the offers' {part}, so it is not read." for part in missing if part not in DEFAULT_PARTS]


def _languages(text: TokenisedText, included: np.ndarray, asked: str | None) -> tuple[str, ...]:
    """The file's languages, the main one first. Beside one that was asked for, only evident ones count."""
    if asked is None:
        return text.detector.survey(included)
    check_language(asked)
    return tuple(text.detector.tell([asked]).categories)


def random_order(terms: Terms) -> np.ndarray:
    """By a hash of each offer's sentences, then of their order, so that the rows' own order decides no tie."""
    titles, sentences = terms.title.tokens.sentences, terms.body.tokens.sentences
    hashes = pd.util.hash_array(pd.util.hash_array(titles.text_keys) + sentences.text_keys)
    return np.lexsort((sentences.order_keys, hashes))


def _boilerplate(terms: Terms) -> np.ndarray:
    title_keys = terms.title.tokens.sentences.text_keys
    return find_boilerplate(terms.body.tokens.sentences, title_keys, terms.title.count())


def _allowed(terms: Terms, settings: TextSettings, languages: pd.Categorical) -> np.ndarray:
    """Whether each stem may be a term."""
    lexicons = [TAGGED] if settings.tagger else map(lexicon, languages.categories)
    return ~terms.keys.isin({stem for words in lexicons for stem in words.ignored_stems(settings.excluded_words)})


def _frequent_terms(table: sparse.csr_array, allowed: np.ndarray, asked: int | None) -> tuple[np.ndarray, int]:
    """The terms to keep, and the floor used: the default one drops until most offers keep a term."""
    frequencies = document_frequency(table) * allowed
    if not frequencies.any():
        raise OffermapError("Every word of the offers is excluded. Exclude fewer words.")
    if asked and asked > frequencies.max():
        raise OffermapError(f"No term is in {asked:,} offers. The largest usable minimum is {frequencies.max():,}.")
    commonest_term = with_values(table, frequencies[table.indices]).max(axis=1).toarray()
    spares_most_offers = np.quantile(commonest_term, SPARSE_OFFERS)
    links_two_offers = min(2, np.median(commonest_term))  # a term in one offer links none, so keep it only at need
    usual = min(MIN_OFFERS, MAX_FLOOR_SHARE * table.shape[0], max(spares_most_offers, links_two_offers))
    floor = asked or max(1, int(usual))
    return np.flatnonzero(frequencies >= floor), floor


def _rare_stems(frequencies: np.ndarray, allowed: np.ndarray, terms: np.ndarray) -> np.ndarray:
    """The commonest of the allowed stems that some offer holds, other than the terms."""
    rare = np.setdiff1d(np.flatnonzero(frequencies * allowed), terms)
    return np.sort(rare[np.argsort(-frequencies[rare], kind="stable")[:MAX_RARE_STEMS]])
