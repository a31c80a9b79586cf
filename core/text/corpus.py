"""The text stage from end to end: offers in, term counts out, with a record of what was dropped."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import OffermapError
from ..offers import Offers
from ..progress import Progress, silent
from ..settings import DEFAULT_PARTS, Filter, TextSettings
from .boilerplate import find_boilerplate, sentences_to_drop
from .counts import Counts, offers_holding, with_values
from .language import find_languages, language_name
from .lexicon import lexicon, stop_words
from .reposts import find_reposts
from .tagger import tagged
from .tally import Tally, tally
from .tokens import Sentences, tokenise, word_columns
from .vocabulary import Vocabulary, count_stems, find_stems, offer_texts, usual_spellings

MIN_OFFERS = 5  # the paper's floor for a term
MAX_FOREIGN_SHARE = 0.2  # beyond it the file is bilingual, and no language can be set aside


@dataclass(frozen=True, eq=False)
class Corpus:
    """Every array has one entry for each offer of the file, even those that a filter leaves out."""

    vocabulary: Vocabulary
    counts: Counts
    included: np.ndarray  # passes the filters
    order: np.ndarray  # all rows in a random order that depends on their text alone; any prefix is a fair sample
    fitted: np.ndarray  # the rows that shape the model, in that order
    originals: np.ndarray  # the row that stands for each offer's group of reposts
    foreign: np.ndarray  # each offer's language if it is not the file's, else ""
    tally: Tally
    notices: tuple[str, ...]


def build_corpus(offers: Offers, settings: TextSettings, progress: Progress = silent) -> Corpus:
    progress("Reading the words", 0.05)
    included, notices = _included(offers, settings.filters)
    notices += _missing_parts(offers, settings.parts)
    texts = [blanked(text, included) for text in offer_texts(offers, settings.parts)]
    parts = [tokenise(text) for text in texts]
    language, foreign = find_languages(parts, settings.language)
    if settings.tagger:
        progress("Tagging the words, which is slow", 0.1)
        texts = [tagged(text, language) for text in texts]
        parts = [tokenise(text) for text in texts]
    words = lexicon(language, settings.tagger)
    stems = find_stems(parts, words)

    progress("Dropping boilerplate and counting terms", 0.3)
    title_keys, sentences = parts[0].sentences.text_keys, parts[1].sentences
    boilerplate = np.empty(0, np.uint64)
    if settings.drop_boilerplate:
        title_terms = parts[0].count(word_columns(stems.of_words[0], len(stems.keys)))
        boilerplate = find_boilerplate(sentences, title_keys, title_terms)
    dropped = sentences_to_drop(sentences, boilerplate)
    counts = count_stems(parts, stems, dropped, "title" in settings.parts)
    if not counts.sizes.any():
        raise OffermapError(
            f"The offers' {' and '.join(settings.parts).replace('_', ' ')} hold only stop words, numbers or "
            "punctuation, or nothing at all. Check that the right columns are chosen."
        )

    progress("Finding reposts", 0.45)
    order = _random_order(title_keys, sentences)
    originals = find_reposts(counts, order) if settings.group_reposts else np.arange(len(offers))
    usable = (counts.sizes > 0) & (originals == np.arange(len(offers)))
    aside = settings.set_aside_foreign and np.mean(foreign[usable] != "") <= MAX_FOREIGN_SHARE
    if aside:
        usable &= foreign == ""
    fitted = order[usable[order]][: settings.fit_offers]

    banned = words.stems_in(settings.excluded_words)
    if settings.set_aside_foreign and not aside:
        banned |= {words.stem(word) for other in set(foreign[foreign != ""]) for word in stop_words(other)}
    allowed = ~stems.keys.isin(banned)
    terms, floor = _frequent_terms(counts[fitted], allowed, settings.min_offers)
    spellings = usual_spellings(parts, stems)
    vocabulary = Vocabulary(language, tuple(stems.keys[terms]), tuple(spellings[terms]), boilerplate)
    record = tally(parts, stems, spellings, terms, dropped, texts[1])
    del parts  # the largest arrays of the stage; the next line copies the counts
    counts = counts.keep_terms(terms)

    notices += _foreign_notices(foreign, aside)
    if settings.min_offers is None and floor < MIN_OFFERS:
        notices.append(f"Few words recur here, so a term is kept if it is in {floor} or more offers, not {MIN_OFFERS}.")
    if usable.sum() > len(fitted):
        notices.append(f"The model was fitted on a random {len(fitted):,} offers, and then placed all the others.")
    fitted = fitted[counts.sizes[fitted] > 0]
    return Corpus(vocabulary, counts, included, order, fitted, originals, foreign, record, tuple(notices))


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


def _random_order(title_keys: np.ndarray, sentences: Sentences) -> np.ndarray:
    """By a hash of each offer's sentences, then of their order, so that the rows' own order decides no tie."""
    places = (np.arange(len(sentences.keys)) - sentences.offsets[sentences.texts]).view(np.uint64)
    hashes = pd.util.hash_array(pd.util.hash_array(title_keys) + sentences.text_keys)
    return np.lexsort((sentences.sum_by_text(sentences.keys * places), hashes))


def blanked(texts: pa.ChunkedArray, included: np.ndarray) -> pa.ChunkedArray:
    return texts if included.all() else pc.if_else(pa.array(included), texts, pa.scalar("", texts.type))


def _frequent_terms(counts: Counts, allowed: np.ndarray, asked: int | None) -> tuple[np.ndarray, int]:
    """The terms to keep, and the floor used: the default one drops until most offers keep a term."""
    table = counts.total
    holding = offers_holding(table) * allowed
    if not holding.any():
        raise OffermapError("Every word of the offers is excluded. Exclude fewer words.")
    if asked and asked > holding.max():
        raise OffermapError(f"No term is in {asked:,} offers. The largest usable minimum is {holding.max():,}.")
    commonest = with_values(table, holding[table.indices]).max(axis=1).toarray()
    usual = min(MIN_OFFERS, len(counts) // 5, max(np.quantile(commonest, 0.1), min(2, np.median(commonest))))
    floor = asked or max(1, int(usual))
    return np.flatnonzero(holding >= floor), floor


def _foreign_notices(foreign: np.ndarray, aside: bool) -> list[str]:
    codes, counts = np.unique(foreign[foreign != ""], return_counts=True)
    if not len(codes):
        return []
    listed = ", ".join(f"{count:,} in {language_name(code)}" for code, count in zip(codes, counts, strict=True))
    effect = (
        "They do not shape the clusters, and are placed by the words that they share with the others."
        if aside
        else "They take part in the fit, so some clusters may stand for a language rather than a job."
    )
    return [f"Some offers are in another language ({listed}). {effect}"]
