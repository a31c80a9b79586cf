"""Tell a file's languages, and each offer's.

py3langid knows over a hundred languages, but takes most of a second to load and reads 10,000 offers a second. So it is
spared the offers whose stop words leave no doubt, which in most files is all of them.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

from ..batches import in_batches
from ..errors import OffermapError
from .scanner import unaccented
from .stop_words import function_words, listed_languages
from .stream import FIRST_WORD
from .tokens import Tokens

NAMES = {
    "en": "English", "fr": "French", "de": "German", "es": "Spanish", "it": "Italian", "nl": "Dutch",
    "pt": "Portuguese", "ar": "Arabic", "bg": "Bulgarian", "ca": "Catalan", "cs": "Czech", "da": "Danish",
    "el": "Greek", "fi": "Finnish", "he": "Hebrew", "hi": "Hindi", "hr": "Croatian", "hu": "Hungarian",
    "id": "Indonesian", "ja": "Japanese", "ko": "Korean", "nb": "Norwegian", "pl": "Polish", "ro": "Romanian",
    "ru": "Russian", "sk": "Slovak", "sv": "Swedish", "tr": "Turkish", "uk": "Ukrainian", "vi": "Vietnamese",
    "zh": "Chinese",
}  # fmt: skip
SCREENED = ("en", "fr", "de", "es", "it", "nl", "pt")
SPACY_CODES = {"no": "nb", "wuu": "zh", "yue": "zh"}  # where py3langid's code has no stop list
# Stop words leave no doubt when one language's lead over every other's is this many words, and this share of the text.
# In the screened languages the lead is 10 to 30%; in a neighbour of theirs, such as Catalan, it is about 3%.
MIN_LEAD, MIN_LEAD_SHARE = 3, 0.07
MIN_TOKENS = 20  # a shorter offer is too little to show that the file has another language
MIN_SHORT_SHARE = 0.1  # unless that share of the file's offers are in it
MIN_SHORT_TEXTS = 2.5  # about three different ones: a lone "Nurse" passes for Faroese
SURVEYED_OFFERS = 500  # py3langid reads them in a twentieth of a second
TOKENS_READ = 60  # of an offer, by py3langid
SURE = 0.8  # the probability from which one long offer shows that the file has its language
MAIN_ODDS = 1.5  # how much likelier than the main language another must be
MIXTURE_STEPS = 50  # of EM, which only has to tell a tenth of the file from none


class LanguageDetector:
    """Tells the languages of offers from the tokens of their parts."""

    def __init__(self, parts: Sequence[Tokens]) -> None:
        self._parts = parts
        self._sizes = np.sum([tokens.sizes - 1 for tokens in parts], axis=0)

    def survey(self, included: np.ndarray) -> tuple[str, ...]:
        """The languages of the marked offers, the commonest first."""
        leader, lead = self._leads
        written, evident = included & (self._sizes > 0), included & self._evident
        found = Counter(
            {SCREENED[code]: int(count) for code, count in enumerate(np.bincount(leader[evident])) if count}
        )
        commonest = SCREENED.index(max(found, key=found.__getitem__)) if found else -1
        doubtful = written & ~evident & ~((leader == commonest) & (lead > 0))
        if doubtful.sum() < MIN_SHORT_SHARE * written.sum():
            doubtful &= self._sizes >= MIN_TOKENS
        if doubtful.any():
            found += self._survey_doubtful(np.flatnonzero(doubtful), MIN_SHORT_SHARE * written.sum())
        return tuple(sorted(found, key=lambda language: (-found[language], language))) or SCREENED[:1]

    def tell(self, languages: Sequence[str]) -> pd.Categorical:
        """Each offer's language, given the file's. No offer's answer depends on the other offers."""
        leader, lead = self._leads
        categories = pd.Index(list(dict.fromkeys([*languages, *SCREENED])))
        leaders = categories.get_indexer(SCREENED)[leader]
        codes = np.where(self._evident, leaders, 0)
        doubtful = np.flatnonzero(~self._evident & ~((leaders == 0) & (lead > 0)) & (self._sizes > 0))
        if len(languages) > 1 and len(doubtful):
            kinds, texts = self._openings(doubtful)
            codes[doubtful] = np.array([_choose(text, languages) for text in texts])[kinds]
        used = np.union1d(0, codes)
        return pd.Categorical.from_codes(np.searchsorted(used, codes), categories[used])

    @cached_property
    def _leads(self) -> tuple[np.ndarray, np.ndarray]:
        """For each offer, the screened language with most stop words in it, and its lead over the next."""
        hits = np.sum([_stop_word_hits(tokens) for tokens in self._parts], axis=0)
        ranked = np.sort(hits, axis=1)
        return hits.argmax(axis=1), ranked[:, -1] - ranked[:, -2]

    @property
    def _evident(self) -> np.ndarray:
        return self._leads[1] >= np.maximum(MIN_LEAD, MIN_LEAD_SHARE * self._sizes)

    def _survey_doubtful(self, rows: np.ndarray, least_short: float) -> Counter[str]:
        """About how many of these offers are in each language, from a sample that the rows' order does not sway."""
        keys = np.sum([tokens.sentences.text_keys[rows] for tokens in self._parts], axis=0)
        sample = rows[np.argsort(keys, kind="stable")[:SURVEYED_OFFERS]]
        kinds, texts = self._openings(sample)
        chances = pd.DataFrame([_chances(text) for text in texts]).iloc[kinds]
        offers_each = len(rows) / len(sample)
        telling = chances[~np.isclose(chances, pd.Series(_chances(""))[chances.columns]).all(axis=1)]
        if telling.empty:  # py3langid knows nothing in them, and would only give its prior
            return Counter()
        shares = _mixture(telling)
        shared = shares * len(telling) * offers_each
        is_attested = (shares * telling.index.nunique() >= MIN_SHORT_TEXTS) | (shares == shares.max())
        found = Counter(shared[is_attested & (shared >= least_short)].to_dict())
        is_sure = (chances.max(axis=1).to_numpy() >= SURE) & (self._sizes[sample] >= MIN_TOKENS)
        return found | Counter((chances[is_sure].idxmax(axis=1).value_counts() * offers_each).to_dict())

    def _openings(self, rows: np.ndarray) -> tuple[np.ndarray, list[str]]:
        """Each offer's number among the distinct openings, and those as text."""
        keys = np.sum([tokens.sentences.text_keys[rows] for tokens in self._parts], axis=0)
        _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
        openings: list[list[str]] = [[] for _ in firsts]
        for tokens in self._parts:
            stream, words = tokens.take(rows[firsts]), tokens.words.lowered
            for opening, start, end in zip(openings, stream.offsets, stream.offsets[1:], strict=False):
                opening += [words[word] for word in stream.ids[start:end][:TOKENS_READ].tolist() if word >= FIRST_WORD]
        return kinds, [" ".join(opening) for opening in openings]


def language_name(code: str) -> str:
    """A language's English name, or its code for a rare one."""
    return NAMES.get(code, code)


def check_language(code: str) -> None:
    """Refuse a code that names no language."""
    if code not in listed_languages() and code not in _identifier().labels:
        raise OffermapError(
            f"The language “{code}” is not supported. Give a code, such as en or fr, "
            f"among: {', '.join(sorted({*listed_languages(), *_identifier().labels}))}."
        )


def _stop_word_hits(tokens: Tokens) -> np.ndarray:
    """Texts x screened languages. Lone letters are left out, since every language has some."""
    marks = np.zeros((len(tokens.words), len(SCREENED)), np.float32)
    words = pd.Index([unaccented(word) for word in tokens.words.lowered], dtype=object)
    for column, language in enumerate(SCREENED):
        marks[:, column] = words.isin([word for word in function_words(language) if len(word) > 1])
    return np.concatenate(in_batches(lambda rows: tokens.take(rows).occurrences(len(marks)) @ marks, len(tokens)))


def _mixture(chances: pd.DataFrame) -> pd.Series:
    """The shares of languages that best explain some texts, by EM. A lone title says little, but many say enough."""
    likelihoods, shares = chances.to_numpy(), np.ones(chances.shape[1])
    for _ in range(MIXTURE_STEPS):
        weighted = likelihoods * shares
        shares = (weighted / weighted.sum(axis=1, keepdims=True)).mean(axis=0)
    return pd.Series(shares, chances.columns)


def _choose(text: str, languages: Sequence[str]) -> int:
    """Which of the languages a text is in; the first unless another is clearly likelier."""
    chances = _chances(text)
    return int(np.argmax([chances[languages[0]] * MAIN_ODDS, *(chances[other] for other in languages[1:])]))


def _chances(text: str) -> dict[str, float]:
    """The probability of each language."""
    chances: dict[str, float] = defaultdict(float)
    for language, chance in _identifier().rank(text):
        chances[SPACY_CODES.get(language, language)] += chance
    return chances


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def foreign_notices(foreign: np.ndarray, aside: bool) -> list[str]:
    """What the user is told of the offers in other languages, which may have been set `aside` from the fit."""
    codes, counts = np.unique(foreign[foreign != ""], return_counts=True)
    if not len(codes):
        return []
    listed = ", ".join(f"{count:,} in {language_name(code)}" for code, count in zip(codes, counts, strict=True))
    effect = (
        "They are placed in the clusters, but do not shape them."
        if aside
        else "They take part in the fit. The recommended method clusters English, French, Spanish and German offers by "
        "job; otherwise some clusters may stand for a language."
    )
    return [f"Some offers are in another language ({listed}). {effect}"]
