"""Where a word or phrase is used: in which offers, in which sentences, in which clusters and labels."""

import numpy as np
import pandas as pd

from ..describe.grouping import group_by
from ..text.scanner import Span
from ..text.stream import PAUSE_ID
from .listing import describe_offers
from .passages import excerpt, sentence_spans
from .thesaurus import Thesaurus

SIDE_WORDS = 7  # on each side of the word, so that an example takes one line


def offers_using(thesaurus: Thesaurus, word: str) -> np.ndarray:
    """The rows of all the offers in scope that hold the word or phrase, reposts and boilerplate included."""
    rows = thesaurus.look_up(word).rows
    return rows[thesaurus.index.analysis.in_scope[rows]]


def other_forms(thesaurus: Thesaurus, word: str) -> dict[str, int]:
    """The other forms of the word or phrase, such as its plural, and how many of the file's offers hold each."""
    return dict(thesaurus.look_up(word).other_forms)


def spread(thesaurus: Thesaurus, word: str, by: str = "cluster", unit: str = "rows") -> pd.DataFrame:
    """For each cluster, label or other group: its `offers`, how many are `using` the word, and their `share`.

    They are counted in `unit`: "rows", "jobs" or "positions".
    """
    analysis = thesaurus.index.analysis
    grouping, weights = group_by(analysis, by), analysis.weights_in(unit)
    is_using = np.isin(np.arange(len(weights)), offers_using(thesaurus, word))
    table = pd.DataFrame({"offers": grouping.sizes(weights), "using": grouping.sizes(weights * is_using)})
    table = table.rename_axis("group")
    table = table[table.offers > 0].reset_index().astype({"group": "str"})
    table["share"] = table.using / table.offers
    return table.sort_values("share", ascending=False, kind="stable", ignore_index=True)


def concordance(thesaurus: Thesaurus, word: str, top: int = 50) -> pd.DataFrame:
    """The word between what comes `before` and `after` it, in different sentences of different offers; by row."""
    usage, analysis = thesaurus.look_up(word), thesaurus.index.analysis
    sentences, text = usage.sentences, analysis.corpus.text
    found = sentences.forms.rows_at(usage.uses.starts)
    # An offer's last use is taken because its first is so often the bare title.
    is_last = ~pd.Index(sentences.rows[found]).duplicated(keep="last")
    chosen = np.flatnonzero(is_last & analysis.in_scope[sentences.rows[found]])[:top]
    rows = sentences.rows[found[chosen]]
    length = sum(stem != PAUSE_ID for stem in usage.stems)

    lines = []
    for written, use in zip(text.written_together(text.roles, rows), chosen, strict=True):
        earlier = sentences.forms.ids[sentences.forms.offsets[found[use]] : usage.uses.starts[use]]
        spans = sentence_spans(written, sentences.numbers[found[use]])
        lines.append(_line(written, spans, int(np.sum(earlier != PAUSE_ID)), length))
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
