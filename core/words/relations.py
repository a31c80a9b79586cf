"""Words that are used like a word (paradigmatic), and words that go with it (syntagmatic)."""

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..cache import derived
from ..errors import OffermapError, check_choice
from ..space.geometry import unit
from ..text.counts import document_frequency
from . import MEASURES
from .contexts import Uses, bm25_similarity, eowc_similarity
from .index import Index
from .information import attraction, conditional_entropy, entropy, mutual_information
from .listing import best_first
from .thesaurus import Thesaurus

MAX_USES = 100_000  # a fair sample of a very common word's uses
PAIR_WORDS, PAIR_SENTENCES = 3_000, 200_000  # the strongest pairs are sought among this many
MAX_PAIR_SENTENCE = 60  # words; a longer "sentence" has lost its punctuation


def replacements(thesaurus: Thesaurus, word: str, top: int = 20, measure: str = "bm25") -> pd.DataFrame:
    """The words and phrases used most like this one: `word`, `score`, `uses`.

    They stand in the same places, as Word and AutoCAD do in a list of tools. They need not mean the same.
    """
    check_choice("measure", measure, MEASURES)
    usage, entries = thesaurus.look_up(word), thesaurus.entries
    uses = Uses(*(array[:MAX_USES] for array in usage.uses))
    if measure == "latent":
        points = thesaurus.index.points
        scores = unit(entries.offers @ points) @ usage.sentences.points(uses, 1, points)[0]
    else:
        similarity = bm25_similarity if measure == "bm25" else eowc_similarity
        scores = similarity(usage.sentences.contexts(uses, 1), entries.contexts)
    best = best_first(scores * ~_attached(entries.table, usage.stems), np.arange(len(scores)), top)
    found = entries.table.iloc[best].assign(score=scores[best].astype(float))
    return found[["word", "score", "uses"]].reset_index(drop=True)


def companions(thesaurus: Thesaurus, word: str, top: int = 20, avoiding: bool = False) -> pd.DataFrame:
    """The words that share a sentence with this one more often than by chance, or less often if `avoiding`.

    With X for this word and Y for the other, `score` is I(X;Y), `entropy` H(X) and `conditional_entropy` H(X|Y).
    """
    usage = thesaurus.look_up(word)
    sentences, total = usage.sentences, len(usage.sentences)
    holders = np.zeros(total, np.float32)
    holders[sentences.forms.rows_at(usage.uses.starts)] = 1
    both, x, y = (holders @ sentences.holding).astype(int), int(np.count_nonzero(holders)), sentences.frequencies
    scores, signs = mutual_information(both, x, y, total), attraction(both, x, y, total)
    wanted = (signs == (-1 if avoiding else 1)) & ~np.isin(np.arange(len(y)), usage.stems)
    best = best_first(scores / (scores.max() or 1) * wanted, np.arange(len(y)), top)
    return pd.DataFrame(
        {
            "word": pd.array(thesaurus.index.text.spellings[best], dtype="str"),
            "score": scores[best],
            "sign": signs[best],
            "together": both[best],
            "expected": x * y[best] / total,
            "sentences": y[best],
            "entropy": float(entropy(x, total)),
            "conditional_entropy": conditional_entropy(both[best], x, y[best], total),
        }
    )


def relations(thesaurus: Thesaurus, word: str, top: int = 20, measure: str = "bm25") -> pd.DataFrame:
    """Both lists in one table, told apart by `relation`."""
    if top < 1:
        raise OffermapError(f"The number of words to list must be at least 1, not {top}.")
    lists = {
        "paradigmatic": replacements(thesaurus, word, top, measure),
        "syntagmatic": companions(thesaurus, word, top),
    }
    table = pd.concat(lists, names=["relation"]).reset_index(level=0).reset_index(drop=True)
    return table.astype(dict.fromkeys(["uses", "sign", "together", "sentences"], "Int64"))


def strongest_pairs(thesaurus: Thesaurus, top: int = 50) -> pd.DataFrame:
    """The pairs of words that attract each other most: `word`, `other`, `score`, `together`, `phrase`."""
    return _strongest_pairs(thesaurus.index.analysis, top).copy()


@derived("corpus")
def _strongest_pairs(analysis: Analysis, top: int) -> pd.DataFrame:
    thesaurus = Thesaurus(Index(analysis))
    stems = np.argsort(-thesaurus.sentences.frequencies, kind="stable")[:PAIR_WORDS]
    holding = thesaurus.sentences.holding[:PAIR_SENTENCES][:, stems]
    holding = holding[np.diff(holding.indptr) <= MAX_PAIR_SENTENCE]
    pairs, alone = sparse.triu(holding.T @ holding, k=1), document_frequency(holding)
    table = (pairs.data.astype(int), alone[pairs.row], alone[pairs.col], max(holding.shape[0], 1))
    scores = mutual_information(*table) * attraction(*table)
    best = best_first(scores / (scores.max(initial=0) or 1), np.argsort(pairs.row * len(stems) + pairs.col), top)
    left, right = stems[pairs.row[best]], stems[pairs.col[best]]
    phrases = {frozenset((first, last)): word for word, first, last, _ in thesaurus.entries.table[::-1].to_numpy()}
    spellings = thesaurus.index.text.spellings
    return pd.DataFrame(
        {
            "word": spellings[left],
            "other": spellings[right],
            "score": scores[best],
            "together": table[0][best],
            "phrase": [phrases.get(frozenset(pair), "") for pair in zip(left, right, strict=True)],
        }
    )


def _attached(entries: pd.DataFrame, phrase: tuple[int, ...]) -> np.ndarray:
    """The entries that share the phrase's contexts by standing beside it, as "district" does with "attorney"."""
    ends = entries[["first", "last"]].to_numpy()
    attached = phrase if len(phrase) > 1 else ends[np.isin(ends, phrase).any(axis=1)]
    return np.asarray(np.isin(ends, attached).all(axis=1))
