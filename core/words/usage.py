"""Where a word or phrase is used: in which offers, in which sentences, in which clusters and labels."""

import numpy as np
import pandas as pd

from ..text.scanner import Span
from .listing import describe_offers, groups_of
from .passages import excerpt, sentence_spans
from .stream import PAUSE, full_texts, texts_at
from .thesaurus import Thesaurus

SIDE_WORDS = 7


def offers_using(thesaurus: Thesaurus, word: str) -> np.ndarray:
    """The rows of all the offers that hold the word or phrase, reposts and boilerplate included."""
    stream = thesaurus.index.stream
    return np.unique(texts_at(stream.tokens, stream.find(thesaurus.look_up(word)[0], stream.tokens)))


def spread(thesaurus: Thesaurus, word: str, by: str = "cluster") -> pd.DataFrame:
    """For each cluster or label: its `offers`, how many are `using` the word, and their `share`; largest first."""
    groups = pd.Series(groups_of(thesaurus.index.analysis, by), name="group")
    counts = {"offers": groups, "using": groups.iloc[offers_using(thesaurus, word)]}
    table = pd.DataFrame({name: values.value_counts(sort=False) for name, values in counts.items()})
    table = table[table.offers > 0].reset_index().astype({"group": "str"})
    table["share"] = table.using / table.offers
    return table.sort_values("share", ascending=False, kind="stable", ignore_index=True)


def concordance(thesaurus: Thesaurus, word: str, top: int = 50) -> pd.DataFrame:
    """The word between what comes `before` and `after` it, in different sentences of different offers; by row."""
    phrase, uses = thesaurus.look_up(word)
    sentences, analysis = thesaurus.sentences, thesaurus.index.analysis
    found = texts_at(sentences.tokens, uses.starts)
    # An offer's last use is taken because its first is so often the bare title.
    chosen = np.flatnonzero(~pd.Index(sentences.rows[found]).duplicated(keep="last"))[:top]
    rows = sentences.rows[found[chosen]]
    pause = thesaurus.index.stream.number(PAUSE)
    length = sum(stem != pause for stem in phrase)

    lines = []
    for text, sentence, start in zip(
        full_texts(analysis.offers, rows), found[chosen], uses.starts[chosen], strict=True
    ):
        earlier = thesaurus.index.stream.stems[sentences.tokens.ids[sentences.tokens.offsets[sentence] : start]]
        spans = sentence_spans(text, sentences.numbers[sentence])
        lines.append(_line(text, spans, int(np.sum(earlier != pause)), length))
    shown = pd.DataFrame(lines, columns=["before", "word", "after"], index=pd.Index(rows, name="row"))
    return shown.join(describe_offers(analysis, rows))


def _line(text: str, spans: list[Span], first: int, length: int) -> tuple[str, str, str]:
    match, before, after = spans[first : first + length], spans[:first], spans[first + length :]
    # An empty span at each edge of the match keeps the punctuation that touches it.
    before.append(Span("", match[0].start, match[0].start))
    after.insert(0, Span("", match[-1].end, match[-1].end))
    return (
        excerpt(text, before, first - SIDE_WORDS, SIDE_WORDS + 1),
        " ".join(text[match[0].start : match[-1].end].split()),
        excerpt(text, after, 0, SIDE_WORDS + 1),
    )
