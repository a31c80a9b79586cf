"""Collocations: two meaningful words that keep following each other, as in "chef de projet"."""

import numpy as np
import pandas as pd
from scipy import sparse

from ..text.stream import FIRST_WORD
from .contexts import Uses
from .full_text import FullText
from .sentences import DistinctSentences

LINKS = ("of", "de", "d", "du", "des", "la", "l", "en")  # may stand between the two words
MAX_LINKS = 2  # as in "chef de la sécurité"
MIN_SHARE = 0.1  # a phrase takes at least this share of its rarer word's uses
MIN_LIFT = 5  # and is this many times as frequent as by chance
FRAGMENT_SHARE = 0.75  # a pair that one word extends this often is a piece of a longer name, like "York City"
MAX_PHRASES = 5_000  # the commonest; each takes a context in memory


def find_collocations(text: FullText, sentences: DistinctSentences, floor: int) -> tuple[pd.DataFrame, Uses]:
    """The `word`, `first` stem and `last` stem of each phrase met `floor` times in the sentences, and its uses."""
    forms, stems, count = sentences.forms.ids, sentences.usable.ids, len(text.spellings)
    is_link = pd.Index(text.tokens.words.lowered, dtype=object).isin(LINKS)
    places = np.flatnonzero(~is_link[forms])
    starts, lasts = places[:-1], places[1:]
    joined = (stems[starts] >= FIRST_WORD) & (stems[lasts] >= FIRST_WORD) & (lasts - starts <= MAX_LINKS + 1)
    starts, lasts = starts[joined], lasts[joined]

    kinds, keys = pd.factorize(stems[starts].astype(np.int64) * count + stems[lasts], sort=True)
    first, last = np.divmod(keys, count)
    together, alone = np.bincount(kinds, minlength=len(keys)), np.bincount(stems, minlength=count)
    is_frequent = together >= np.maximum(floor, MIN_SHARE * np.minimum(alone[first], alone[last]))
    beats_chance = together * len(stems) >= MIN_LIFT * alone[first] * alone[last]
    tight = is_frequent & beats_chance & (first != last)
    for beside in (stems[starts - 1], stems[lasts + 1]):
        extends = tight[kinds] & (beside >= FIRST_WORD)
        cells = (np.ones(extends.sum(), np.int32), (kinds[extends], beside[extends]))
        tight &= sparse.csr_array(cells, shape=(len(keys), count)).max(axis=1).toarray() < FRAGMENT_SHARE * together
    kept = np.flatnonzero(tight)
    kept = kept[np.argsort(-together[kept], kind="stable")[:MAX_PHRASES]]

    entries = pd.Index(kept).get_indexer(kinds)
    uses = Uses(entries[entries >= 0], starts[entries >= 0], lasts[entries >= 0] + 1)
    return pd.DataFrame({"word": _spellings(text, forms, uses), "first": first[kept], "last": last[kept]}), uses


def _spellings(text: FullText, ids: np.ndarray, uses: Uses) -> list[str]:
    """Each phrase as it is most often written."""
    positions = uses.starts[:, None] + np.arange(MAX_LINKS + 2)
    number_of_form, lowered = pd.factorize(np.array(text.tokens.words.lowered, object))
    inside = positions < uses.ends[:, None]
    words = pd.DataFrame(number_of_form[ids.take(positions, mode="clip")] * inside).add_prefix("word_")
    forms = words.assign(entry=uses.entries).value_counts().reset_index()
    usual = forms.drop_duplicates("entry").sort_values("entry")[words.columns].to_numpy()
    written = (" ".join(lowered[word] for word in form if word) for form in usual)
    return [phrase.replace(" d ", " d’").replace(" l ", " l’") for phrase in written]
