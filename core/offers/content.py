"""What a column's cells say about its role, judged on a sample that does not depend on the order of rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import as_text
from .names import any_word, fold

SAMPLE_ROWS = 1_000
_OPENING = 300  # characters of a cell that are looked at

JOBS = any_word("""
    manager engineer developer analyst assistante? director specialist consultante? coordinator officer technician
    designer intern lead associate representative administrator supervisor accountant nurse driver teacher clerk
    executive agente? architecte? scientist operator worker advisor chef cook senior junior h_f f_h
    chargee? responsable ingenieure? technicien(?:ne)? direct(?:eur|rice) developpeu(?:r|se) comptable commerciale?
    gestionnaire conseill(?:er|ere) vendeu(?:r|se) infirmi(?:er|ere) aide adjointe? chauffeur cariste preparateur
""")
FAMILIES = any_word("""
    sale marketing engineering finance accounting legal it technology software data design human_resource hr people
    customer support operation administration administrative logistic health healthcare nursing production research
    maintenance construction teaching management communication purchasing hospitality retail safety security
    vente commerce commercial informatique comptabilite gestion juridique rh ressources_humaine logistique transport
    sante soin achat btp batiment restauration hotellerie enseignement administratif ingenierie securite social
    positive negative neutral positif negatif neutre pos neg
""")
TERMS_OF_WORK = any_word("""
    cdi cdd interim stage alternance apprentissage freelance temps_(?:plein|partiel|complet) full_time part_time
    permanent temporary contract contractor internship remote hybrid on_site cadre employe senior junior entry mid
    open closed draft published active filled expired publiee? pourvue? brouillon ouverte? fermee?
    true false yes oui non
""")
EMPLOYERS = any_word("inc ltd llc gmbh corp sa sas sarl group groupe dept department office agency authority mairie")
REQUIREMENTS = any_word("degree years?_of bachelor diplome bac ans_d_experience qualification")
_DATE = (
    r"^(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|(?:\pL+,? )?\d\d?[ -]\pL+\.?[ -]\d{2,4}"
    r"|\pL+\.? \d\d?,? \d{4})(?:$|[T ,].{0,30}$)"
)


class Content:
    """Measures of one column's sampled cells. Shares are of the filled cells."""

    def __init__(self, column: pa.ChunkedArray) -> None:
        self._whole = pc.utf8_trim_whitespace(as_text(column))
        self.cells = pc.utf8_slice_codeunits(self._whole, 0, _OPENING)
        self._filled = self.cells.filter(pc.not_equal(self.cells, ""))
        self.count = len(self._filled)
        self.filled = self.count / len(column)
        self.distinct = pc.count_distinct(pc.utf8_lower(self._filled)).as_py()
        self.variety = self.distinct / max(self.count, 1)

    def _share(self, pattern: str) -> float:
        return pc.mean(pc.match_substring_regex(self._filled, pattern)).as_py() or 0.0

    @cached_property
    def words(self) -> float:
        """Mean number of words in a cell's opening."""
        return pc.mean(pc.list_value_length(pc.utf8_split_whitespace(self._filled))).as_py() or 0.0

    @cached_property
    def volume(self) -> int:
        """Bytes of text, counting a repeated text once."""
        return pc.sum(pc.binary_length(self._whole.unique())).as_py()

    @cached_property
    def is_date(self) -> bool:
        return self._share(_DATE) > 0.8

    @cached_property
    def is_number(self) -> bool:
        return self._share(r"^[-+]?[\d.,]+$") > 0.8

    @cached_property
    def is_text(self) -> bool:
        """Words, as opposed to numbers, dates, addresses and identifiers."""
        codes = self._share(r"^(?:https?://\S*|\S*[@\d]\S*|\PL*)$")
        return self.count > 0 and codes < 0.7 and not self.is_date

    @cached_property
    def _folded(self) -> list[tuple[str, int]]:
        return [(fold(cell), count) for cell, count in Counter(self._filled.to_pylist()).items()]

    def mentions(self, vocabulary: str) -> float:
        """Share of cells with a word of the vocabulary."""
        pattern = re.compile(vocabulary)
        return sum(count for cell, count in self._folded if pattern.search(cell)) / max(self.count, 1)


def sample_rows(table: pa.Table) -> pa.Table:
    """Rows drawn by a hash of their cells' lengths, with ties settled by their text."""
    if len(table) <= SAMPLE_ROWS:
        return table
    keys = np.zeros(len(table), np.uint64)
    for column in table.columns:
        if not pa.types.is_nested(column.type):
            keys = (keys + pc.binary_length(as_text(column)).to_numpy().astype(np.uint64)) * np.uint64(
                0x9E3779B97F4A7C15
            )
            keys ^= keys >> np.uint64(29)
    # Enough rows, and enough different ones even if one offer is repeated throughout.
    last = max(np.partition(keys, SAMPLE_ROWS)[SAMPLE_ROWS], np.unique(keys)[: SAMPLE_ROWS // 5][-1])
    pool = pa.table([as_text(column) for column in table.filter(keys <= last).columns], names=table.column_names)
    order = pc.sort_indices(pool, [(pc.field(place), "ascending") for place in range(pool.num_columns)])
    return pool.take(order.take(np.linspace(0, len(pool) - 1, SAMPLE_ROWS).astype(int)))


def predictability(texts: Sequence[str], values: Sequence[str]) -> float:
    """How well the words of the other texts foretell each text's value: 0 is no better than the commonest, 1 always.

    Titles foretell a job family, and say little about a town or a contract.
    """
    pairs = sorted({(fold(text), value) for text, value in zip(texts, values, strict=True) if text and value})
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for text, value in pairs:
        for word in set(text.split()):
            seen[word][value] += 1
    right = 0
    for text, value in pairs:
        votes: dict[str, float] = defaultdict(float)
        for word in sorted(set(text.split())):
            total = seen[word].total()
            for other, count in seen[word].items():
                votes[other] += ((count - (other == value)) / total) ** 2
        right += any(votes.values()) and max(votes, key=votes.__getitem__) == value
    commonest = max(Counter(value for _, value in pairs).values(), default=0)
    return (right - commonest) / max(len(pairs) - commonest, 1)
