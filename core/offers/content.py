"""What a column's cells say about its role, judged on a sample that does not depend on the order of rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import as_text
from .dates import read_dates
from .names import HAN, any_word, fold

SAMPLE_ROWS = 1_000  # a share is then known to about three points
_OPENING = 300  # characters of a cell that are looked at
MOSTLY = 0.8  # the share of cells that gives a column its type: real columns hold a few strays
MAX_CODE_SHARE = 0.7  # a column with more addresses, numbers and identifiers than this is not text
PROSE_WORDS = 10  # a column of longer cells holds sentences, not names
MAX_PHRASE_WORDS = 30  # different words in a whole column
MIXER = np.uint64(0x9E3779B97F4A7C15)  # the golden ratio's bits: odd, so multiplying by it loses none of a hash
_COMPARED_ROWS = 100  # enough to compare whole texts, which are long
_HAN = re.compile(f"([{HAN}])")
_TAG = re.compile(r"<[^<>]*>|&(?:lt;.{0,200}?&gt;|#?\w+;)|[*.,;:]")  # and punctuation
_LONGEST_COMPARED = 6_000  # characters


class Content:
    """Measures of one column's sampled cells. Shares are of the filled cells."""

    def __init__(self, column: pa.ChunkedArray) -> None:
        self._whole = as_text(column)
        self.cells = pc.utf8_trim_whitespace(pc.utf8_slice_codeunits(self._whole, 0, _OPENING))
        self._filled = self.cells.filter(pc.not_equal(self.cells, ""))
        self.count = len(self._filled)
        self.filled = self.count / len(column)
        self.distinct = pc.count_distinct(pc.utf8_lower(self._filled)).as_py()
        self.variety = self.distinct / max(self.count, 1)

    def share(self, pattern: str) -> float:
        """Share of cells in which the pattern is found."""
        return pc.mean(pc.match_substring_regex(self._filled, pattern)).as_py() or 0.0

    @cached_property
    def words(self) -> float:
        """Mean number of words in a cell's opening. A Chinese or Japanese word is about two characters."""
        spaced = pc.replace_substring_regex(self._filled, r"[\p{Han}\p{Hiragana}\p{Katakana}]{2}", "x ")
        return pc.mean(pc.list_value_length(pc.utf8_split_whitespace(spaced))).as_py() or 0.0

    @cached_property
    def volume(self) -> int:
        """Bytes of text, counting a repeated text once."""
        return pc.sum(pc.binary_length(self._whole.unique())).as_py()

    @cached_property
    def is_date(self) -> bool:
        """Written dates. Numbers do not count, as only a column's name can tell that they are dates."""
        return self.holds_dates(numbers=False)

    def holds_dates(self, *, numbers: bool) -> bool:
        """Whether most cells can be read as dates."""
        if self.share(r"^.{0,30}\d\d.{0,40}$") <= MOSTLY:
            return False
        return bool(np.mean(~np.isnat(read_dates(self._filled, numbers=numbers))) > MOSTLY)

    @cached_property
    def is_number(self) -> bool:
        """Plain numbers, with no unit."""
        return self.share(r"^[-+]?[\d.,]+$") > MOSTLY

    @cached_property
    def is_text(self) -> bool:
        """Words, as opposed to numbers, dates, addresses and identifiers."""
        codes = self.share(r"^(?:https?://\S*|[^\s\p{Han}]*[@\d][^\s\p{Han}]*|\PL*|\p{Lu}(?:, \p{Lu})*)$")
        return self.count > 0 and codes < MAX_CODE_SHARE and not self.is_date

    @cached_property
    def is_figures(self) -> bool:
        """Figures in a few set phrases, as salaries and hours are in any language."""
        if self.distinct < 2 or self.share(r"\d\d") <= MOSTLY:
            return False
        return len({word for cell, _ in self._folded for word in _words_of(cell)}) <= MAX_PHRASE_WORDS

    @property
    def is_short_text(self) -> bool:
        """Names and phrases, as opposed to sentences."""
        return self.is_text and self.words < PROSE_WORDS

    @cached_property
    def word_sets(self) -> list[set[str]]:
        """The words of some whole cells, spread over the sample, without their markup."""
        cells = (_TAG.sub(" ", cell[:_LONGEST_COMPARED]).lower() for cell in self.compared(self._whole))
        return [set(_words_of(cell)) for cell in cells]

    def wholes(self) -> list[str]:
        """The cells, uncut."""
        return self._whole.to_pylist()

    @staticmethod
    def compared(cells: pa.ChunkedArray) -> list[str]:
        """The cells of the rows that `word_sets` covers."""
        return cells.take(np.arange(0, len(cells), max(len(cells) // _COMPARED_ROWS, 1))).to_pylist()

    @cached_property
    def _folded(self) -> list[tuple[str, int]]:
        return [(fold(cell), count) for cell, count in Counter(self._filled.to_pylist()).items()]

    def mentions(self, vocabulary: str) -> float:
        """Share of cells with a word of the vocabulary."""
        pattern = any_word(vocabulary, "\n".join(cell for cell, _ in self._folded))
        return sum(count for cell, count in self._folded if pattern.search(cell)) / max(self.count, 1)


def _words_of(text: str) -> list[str]:
    """Rough words, which are enough to compare texts. Each Chinese character counts as one."""
    return (text if text.isascii() else _HAN.sub(r" \1 ", text)).split()


def sample_rows(table: pa.Table) -> pa.Table:
    """Rows drawn by a hash of their cells' lengths, with ties settled by their text."""
    if len(table) <= _COMPARED_ROWS:
        return table
    size = min(SAMPLE_ROWS, len(table))
    keys = np.zeros(len(table), np.uint64)
    for column in table.columns:
        if not pa.types.is_nested(column.type):
            lengths = pc.binary_length(as_text(column)).to_numpy().astype(np.uint64)
            keys = (keys + lengths) * MIXER
            keys ^= keys >> np.uint64(29)
    # Enough rows, and enough different ones even if one offer is repeated throughout.
    last = max(np.partition(keys, size - 1)[size - 1], np.unique(keys)[: SAMPLE_ROWS // 5][-1])
    pool = pa.table([as_text(column) for column in table.filter(keys <= last).columns], names=table.column_names)
    order = pc.sort_indices(pool, [(pc.field(place), "ascending") for place in range(pool.num_columns)])
    return pool.take(order.take(np.linspace(0, len(pool) - 1, size).astype(int)))


def predictability(texts: Sequence[str], values: Sequence[str]) -> float:
    """How well the words of the other texts foretell each text's value: 0 is no better than the commonest, 1 always.

    Titles foretell a job family, and say little about a town or a contract.
    """
    pairs = sorted({(fold(text), value) for text, value in zip(texts, values, strict=True) if text and value})
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for text, value in pairs:
        for word in set(_words_of(text)):
            seen[word][value] += 1
    right = 0
    for text, value in pairs:
        votes: dict[str, float] = defaultdict(float)
        for word in sorted(set(_words_of(text))):
            total = seen[word].total()
            for other, count in seen[word].items():
                votes[other] += ((count - (other == value)) / total) ** 2
        right += any(votes.values()) and max(votes, key=votes.__getitem__) == value
    commonest = max(Counter(value for _, value in pairs).values(), default=0)
    return (right - commonest) / max(len(pairs) - commonest, 1)


def shared_words(some: Content, other: Content) -> float:
    """The share of one column's words that the other has in the same row. Near 1, it is a copy or an excerpt."""
    pairs = list(zip(some.word_sets, other.word_sets, strict=True))
    return sum(len(own & others) for own, others in pairs) / max(sum(len(own) for own, _ in pairs), 1)


def share_under_other_titles(text: Content, titles: Content) -> float:
    """The share of jobs whose very text also stands under another title."""
    pairs = set(zip(text.wholes(), titles.cells.to_pylist(), strict=True))
    uses = Counter(cell for cell, _ in pairs if cell)
    return sum(count for count in uses.values() if count > 1) / max(uses.total(), 1)


def own_words(text: Content, titles: Content, employers: Content | None) -> float | None:
    """The median number of words that set an offer's text apart from most other jobs of its employer.

    None if too few employers have several jobs to tell.
    """
    names = Content.compared(employers.cells) if employers else [""] * len(text.word_sets)
    jobs: dict[str, dict[str, set[str]]] = defaultdict(dict)
    for employer, title, words in zip(names, Content.compared(titles.cells), text.word_sets, strict=True):
        if words:
            jobs[employer].setdefault(title, set()).update(words)
    counts = []
    for texts in (list(by_title.values()) for by_title in jobs.values() if len(by_title) > 1):
        uses = Counter(word for words in texts for word in words)
        counts += [sum(uses[word] <= len(texts) / 2 for word in words) for words in texts]
    return float(np.median(counts)) if len(counts) > 2 else None
