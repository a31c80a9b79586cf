"""The labels in a column: one spelling for each, no placeholders, and several in a cell taken apart."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pyarrow as pa

from ..phrasing import quoted
from .cells import distinct_cells
from .columns import caseless

# "NA" and "None" are not here: they are real labels in some schemes, such as North America.
_PLACEHOLDER = re.compile(
    r"[-–—_?.…/\\*\s]+|\[\s*\]|[(\[<]?(?:#?n[/.]a|n/[cd]|#(?:value!|ref!|name\?)|null|nan|\\n|undefined|unknown|blank"
    r"|tb[cd]|unspecified|not (?:specified|applicable|available|set|provided)|un(?:categori[sz]ed|assigned)"
    r"|non (?:renseigné|précisé|spécifié|défini|communiqué)e?|inconnue?|vide|keine angabe|k\. ?a|unbekannt"
    r"|sin (?:especificar|categoría)|no especificad[oa]|não (?:informad|especificad)[oa]|non specificat[oa]"
    r"|onbekend|brak(?: danych)?|не указан[оа]?|未知|无|暂无)[)\]>]?|[(\[<](?:none|na|empty)[)\]>]"
)
_LIST_SEPARATOR = re.compile(r"\s*(?:[;|\n；、，]|,(?!\d)(?: and\b)?)\s*")
_ANY_SEPARATOR = re.compile(r"\s*(?:[;|\n；、，/]|,(?: and\b)?)\s*|\s+(?:(?:and|et|&|\+)\s+)?")
_BRACKETED_LIST = re.compile(r"""\[\s*(['"]).*\1\s*\]""", re.DOTALL)  # as Python and JSON write lists
# "Sales Management" beside "Sales" and "Management" is a label of its own, unless the file often glues labels.
MIN_GLUED, MIN_GLUED_SHARE = 3, 0.25
MAX_SPLIT_CHARACTERS = 600  # a longer cell is a text, and the search for its parts is quadratic
MAX_SPLIT_CELLS = 20_000  # more different cells than this are no scheme of labels

MAX_NAMED = 5  # placeholders, in a notice

Parts = dict[str, list[str]]


@dataclass(frozen=True)
class Labels:
    """Each offer's labels, stored once for each distinct cell."""

    of_cells: list[list[str]]  # the commonest in the file first
    cell_of_row: np.ndarray
    notices: tuple[str, ...]


def label_key(spelling: str) -> str:
    """What the spellings of one label share."""
    return caseless(spelling).removesuffix(".") or caseless(spelling)


def read_labels(column: pa.ChunkedArray) -> Labels:
    """The labels of a text column. The result does not depend on the order of its rows."""
    distinct, cell_of_row = distinct_cells(column)
    cells = [unicodedata.normalize("NFC", cell).strip() for cell in distinct.to_pylist()]
    rows_with: Counter[str] = Counter()
    for cell, count in zip(cells, np.bincount(cell_of_row, minlength=len(cells)).tolist(), strict=True):
        rows_with[cell] += count
    placeholders = sorted(cell for cell in rows_with if is_placeholder(cell))
    parts = split_labels(rows_with.keys() - {"", *placeholders})

    spellings: Counter[str] = Counter()
    for cell, found in parts.items():
        spellings.update(dict.fromkeys(found, rows_with[cell]))
    usual: dict[str, str] = {}
    sizes: Counter[str] = Counter()
    for spelling in sorted(spellings, key=lambda spelling: (-spellings[spelling], spelling)):
        sizes[usual.setdefault(label_key(spelling), spelling)] += spellings[spelling]
    labels = {
        cell: sorted({usual[label_key(part)] for part in found}, key=lambda label: (-sizes[label], label))
        for cell, found in parts.items()
    }

    notices = []
    if placeholders:
        count = sum(rows_with[cell] for cell in placeholders)
        notices.append(
            f"A placeholder ({quoted(placeholders[:MAX_NAMED])}) counts as no label, in {count:,} of the offers."
        )
    if any(len(found) > 1 for found in labels.values()):
        notices.append("Several labels share a cell in some offers. Each offer counts under its commonest label.")
    return Labels([labels.get(cell, []) for cell in cells], cell_of_row, tuple(notices))


def is_placeholder(cell: str) -> bool:
    """Whether a cell only says that there is no value, as “N/A” does."""
    return bool(_PLACEHOLDER.fullmatch(label_key(cell)))


def split_labels(cells: Collection[str]) -> Parts:
    """The labels in each distinct cell. A cell is cut only where its parts recur, alone or in other combinations."""
    parts = {cell: _bracketed_items(cell) for cell in cells}
    if len(cells) <= MAX_SPLIT_CELLS:
        for split in _split_glued, _split_lists:
            cut = split({part for found in parts.values() for part in found if len(part) <= MAX_SPLIT_CHARACTERS})
            parts = {cell: [new for old in found for new in cut.get(old, [old])] for cell, found in parts.items()}
    return {cell: [part for part in found if not is_placeholder(part)] for cell, found in parts.items()}


def _bracketed_items(cell: str) -> list[str]:
    if not _BRACKETED_LIST.fullmatch(cell):
        return [cell]
    return [item.strip() for _, item in re.findall(r"""(['"])(.*?)\1""", cell) if item.strip()]


def _split_glued(cells: set[str]) -> Parts:
    """The cells that are other labels end to end, whatever stands between them."""
    known = set(map(label_key, cells))
    glued = {cell: segments for cell in cells if (segments := _segments(cell, known))}
    if len(glued) < max(MIN_GLUED, MIN_GLUED_SHARE * len(cells)):
        return {}
    atoms = known - set(map(label_key, glued))
    atoms |= _recurring_remainders(cells - glued.keys(), atoms)
    parts = {cell: segments for cell in cells if (segments := _segments(cell, atoms))}
    return {cell: [atom for part in found for atom in parts.get(part, [part])] for cell, found in parts.items()}


def _recurring_remainders(cells: set[str], known: set[str]) -> set[str]:
    """Labels that never stand alone, but are glued to two different known ones."""
    neighbours = defaultdict(set)
    for cell in cells:
        for gap in _ANY_SEPARATOR.finditer(cell):
            sides = label_key(cell[: gap.start()]), label_key(cell[gap.end() :])
            for side, other in sides, sides[::-1]:
                if side and other in known:
                    neighbours[side].add(other)
    return {side for side, others in neighbours.items() if len(others) > 1}


def _segments(cell: str, known: set[str]) -> list[str] | None:
    """Two or more known labels that make up the whole cell, as many as possible."""
    gaps = [gap.span() for gap in _ANY_SEPARATOR.finditer(cell)]
    before: dict[int, list[str]] = {0: []}  # the labels that lead up to each place where another may start
    for end, following in [*gaps, (len(cell), -1)]:
        ways = [[*found, cell[start:end]] for start, found in before.items() if label_key(cell[start:end]) in known]
        if ways:
            before[following] = max(ways, key=len)
    return before[-1] if len(before.get(-1, ())) > 1 else None


def _split_lists(cells: set[str]) -> Parts:
    """The cells that list labels between commas, semicolons or bars."""
    items = _list_items(cells)
    uses = Counter(key for found in {tuple(map(label_key, found)) for found in items.values()} for key in set(found))
    lists = {cell: found for cell, found in items.items() if len(found) > 1}
    recurring = {cell: found for cell, found in lists.items() if all(uses[label_key(item)] > 1 for item in found)}
    # Where most lists are made of recurring labels, a list with one rare label is a list too.
    return lists if len(recurring) > len(lists) / 2 else recurring


def _list_items(cells: set[str]) -> Parts:
    """Each cell cut at its separators, except between pieces that never occur apart, as in "Art, Design & Media"."""
    keys = {cell: [label_key(piece) for piece in _LIST_SEPARATOR.split(cell)] for cell in cells}
    pieces = Counter(key for found in keys.values() for key in found)
    pairs = Counter(pair for found in keys.values() for pair in pairwise(found))
    items = {}
    for cell, found in keys.items():
        edges = [0]
        for gap, (left, right) in zip(_LIST_SEPARATOR.finditer(cell), pairwise(found), strict=True):
            is_bracketed = cell.count("(", 0, gap.start()) > cell.count(")", 0, gap.start())
            if not (is_bracketed or pieces[left] == pieces[right] == pairs[left, right]):
                edges += gap.span()
        edges.append(len(cell))
        items[cell] = [cell[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True) if end > start]
    return items
