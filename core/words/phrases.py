"""Frequent phrases: two meaningful words that keep following each other, as in "chef de projet"."""

import numpy as np
import pandas as pd
from scipy import sparse

from .contexts import Uses
from .stream import Stream

LINKS = ("of", "de", "d", "du", "des", "la", "l", "en")  # may stand between the two words
MAX_LINKS = 2
MIN_SHARE = 0.1  # of the rarer word's uses
MIN_LIFT = 5  # times as often as by chance
FRAGMENT_SHARE = 0.75  # a pair that one word extends this often is a piece of a longer name, like "York City"
MAX_PHRASES = 5_000


def find_phrases(stream: Stream, ids: np.ndarray, usable: np.ndarray, floor: int) -> tuple[pd.DataFrame, Uses]:
    """The `word`, `first` stem and `last` stem of each phrase met `floor` times among the tokens, and its uses."""
    stems, count = stream.stems[ids], len(usable)
    is_link = np.array([word in LINKS for word in stream.tokens.words])
    places = np.flatnonzero(~is_link[ids])
    starts, lasts = places[:-1], places[1:]
    joined = usable[stems[starts]] & usable[stems[lasts]] & (lasts - starts <= MAX_LINKS + 1)
    starts, lasts = starts[joined], lasts[joined]

    kinds, keys = pd.factorize(stems[starts].astype(np.int64) * count + stems[lasts], sort=True)
    first, last = np.divmod(keys, count)
    together, alone = np.bincount(kinds, minlength=len(keys)), np.bincount(stems, minlength=count)
    tight = together >= np.maximum(floor, MIN_SHARE * np.minimum(alone[first], alone[last]))
    tight &= (together * len(ids) >= MIN_LIFT * alone[first] * alone[last]) & (first != last)
    for beside in (stems[starts - 1], stems[lasts + 1]):
        with_word = sparse.csr_array((usable[beside].astype(np.int32), (kinds, beside)), shape=(len(keys), count))
        tight &= with_word.max(axis=1).toarray() < FRAGMENT_SHARE * together
    kept = np.flatnonzero(tight)
    kept = kept[np.argsort(-together[kept], kind="stable")[:MAX_PHRASES]]

    entries = pd.Index(kept).get_indexer(kinds)
    uses = Uses(entries[entries >= 0], starts[entries >= 0], lasts[entries >= 0] + 1)
    return pd.DataFrame({"word": _spellings(stream, ids, uses), "first": first[kept], "last": last[kept]}), uses


def _spellings(stream: Stream, ids: np.ndarray, uses: Uses) -> list[str]:
    """Each phrase as it is most often written."""
    positions = uses.starts[:, None] + np.arange(MAX_LINKS + 2)
    words = pd.DataFrame(ids.take(positions, mode="clip") * (positions < uses.ends[:, None])).add_prefix("word_")
    forms = words.assign(entry=uses.entries).value_counts().reset_index()
    usual = forms.drop_duplicates("entry").sort_values("entry")[words.columns].to_numpy()
    written = (" ".join(stream.tokens.words[word] for word in form if word) for form in usual)
    return [phrase.replace(" d ", " d’").replace(" l ", " l’") for phrase in written]
