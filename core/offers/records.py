"""Find the list of offers in nested documents, and flatten it into a table."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from ..errors import OffermapError
from . import limits
from .cells import cell_text, text_column, unique_names
from .header import HEAD_ROWS, grid_part
from .names import MAX_NAME_LENGTH, USUAL, WEAK, has_word, name_score, offer_likeness
from .source import NoOffersError, Part
from .typed import Numeral, cell_column

Record = dict[str, Any]
Place = tuple[str, ...]  # the keys that lead to an object
SAME_FIELDS = 0.7  # two lists that share this much of their fields hold the same kind of object
SIMILAR_FIELDS, MIN_KEYED = 0.5, 10  # an object with this many values this much alike is a list
_OFFER_LISTS = "(?:job|offer|offre|vacancy|vacancie|posting|position|opening|role|stellen?|oferta|vaga)s?(?:_list)?$"
_POSTINGS: Place = ("@type", "JobPosting")


def find_records(documents: list[Any], stored: int) -> Part:
    """The objects that look most like offers, wherever they lie. Nested fields get dotted names.

    `stored` is the size of the file, by which the table's is limited.
    """
    if len(documents) == 1 and (part := _tabular(documents[0])):
        return part
    found = _Objects(documents)
    likeness = {place: found.likeness(place) for place in found.lists()}
    if not any(likeness.values()):
        raise NoOffersError("It holds no offers. Export them again, as a list of objects.")
    best = max(likeness, key=likeness.__getitem__)
    fields = found.fields(best)
    # Offers may be split between lists, such as "open" and "closed".
    alike = [
        place
        for place in found.lists()
        if place == best or (len(place) == len(best) and _overlap(fields, found.fields(place)) > SAME_FIELDS)
    ]
    rows = [_flat(record) for place in alike for record in found.with_context(place)]
    names = list(dict.fromkeys(name for row in rows for name in row))
    limits.check_columns(len(names))
    if limits.is_too_sparse(len(rows) * len(names), sum(map(len, rows))):
        raise OffermapError("Its objects share too few fields to make a table. Export the offers as a plain list.")
    # A group's text is copied to each of its offers.
    limits.check_expansion(sum(sum(map(len, row.values())) for row in rows), stored, limits.MAX_TABLE_BYTES)
    table = pa.table([cell_column([row.get(name, "") for row in rows]) for name in names], names=unique_names(names))
    others = [place for place in likeness if len(place) == len(best) and place not in alike and found.has_offers(place)]
    notice = f"Lists read: {_listed(alike)}." + (f" Left out: {_listed(others)}." if others else "")
    return Part(table, (notice,) if others or len(alike) > 1 else ())


def _listed(places: list[Place]) -> str:
    return ", ".join(".".join(place) for place in places)


def _overlap(some: set[str], others: set[str]) -> float:
    return len(some & others) / max(len(some | others), 1)


def _tabular(document: Any) -> Part | None:
    """Tables written by row or by column, as pandas and spreadsheets' APIs do, and a bare list of texts."""
    if isinstance(document, list) and document and all(isinstance(item, str) for item in document):
        return Part(pa.table({"text": text_column(document)}))
    rows = document.get("values", document.get("data")) if isinstance(document, dict) else document
    if isinstance(rows, list) and rows and all(isinstance(row, list) and not _holds_objects(row) for row in rows):
        names = document.get("columns") if isinstance(document, dict) else None
        grid = [list(map(_scalar, row)) for row in ([names, *rows] if isinstance(names, list) else rows)]
        width = max(map(len, grid))
        grid = [row + [""] * (width - len(row)) for row in grid if any(map(str.strip, row))]
        return grid_part(grid) if grid else None
    if isinstance(document, dict) and document:
        columns = [dict(enumerate(cells)) if isinstance(cells, list) else cells for cells in document.values()]
        if all(_is_column(cells) and cells.keys() == columns[0].keys() for cells in columns):
            grid = [[_scalar(cells[key]) for key in columns[0]] for cells in columns]
            return Part(pa.table(list(map(cell_column, grid)), unique_names(document)))
    return None


def _is_column(cells: Any) -> bool:
    is_numbered = isinstance(cells, dict) and all(str(key).isdigit() for key in cells)
    return is_numbered and not _holds_objects(list(cells.values()))


def _holds_objects(items: list[Any]) -> bool:
    return any(isinstance(item, dict) for item in items)


def _is_keyed_list(value: Record) -> bool:
    """Whether an object is really a list, with identifiers for keys."""
    if len(value) < 2 or not all(isinstance(item, dict) for item in value.values()):
        return False
    first = set(next(iter(value.values())))
    if all(any(map(str.isdigit, key)) for key in value):
        return True
    return len(value) >= MIN_KEYED and all(_overlap(first, set(item)) > SIMILAR_FIELDS for item in value.values())


class _Objects:
    """Every object of some documents, grouped by place, each with the object that holds it."""

    def __init__(self, documents: list[Any]) -> None:
        self.records: dict[Place, list[tuple[Record, Record]]] = defaultdict(list)
        self._listed: set[Place] = set()
        self._visit(documents, (), {}, depth=0)

    def _visit(self, value: Any, place: Place, parent: Record, depth: int) -> None:
        if depth > limits.MAX_NESTING:
            raise limits.too_deep()
        if isinstance(value, dict) and _is_keyed_list(value):
            value = [{"key": key, **item} for key, item in value.items()]
            place = (*place, "*")
        if isinstance(value, list):
            self._listed.add(place)
            for item in value:
                self._visit(item, place, parent, depth + 1)
        elif isinstance(value, dict):
            is_posting = "JobPosting" in str(value.get("@type"))
            self.records[_POSTINGS if is_posting else place].append((value, {} if is_posting else parent))
            for key, item in value.items():
                if isinstance(item, dict | list):
                    self._visit(item, (*place, key), value, depth + 1)

    def lists(self) -> list[Place]:
        if _POSTINGS in self.records:
            return [_POSTINGS]
        return [place for place in self.records if place in self._listed]

    def _own_cells(self, record: Record, place: Place) -> Iterator[tuple[str, str]]:
        """An object's texts, without those of the lists of objects inside it."""
        for key, value in record.items():
            inner = (*place, key)
            if isinstance(value, str):
                yield key, value
            elif isinstance(value, dict) and inner not in self._listed and not _is_keyed_list(value):
                yield from ((f"{key}.{name}", text) for name, text in self._own_cells(value, inner))

    def fields(self, place: Place) -> set[str]:
        return {name for record, _ in self.records[place][:HEAD_ROWS] for name, _ in self._own_cells(record, place)}

    def _names(self, place: Place, role: str, least: float = USUAL) -> bool:
        return any(name_score(name, role) >= least for name in self.fields(place))

    def has_offers(self, place: Place) -> bool:
        return self._names(place, "title") and self._names(place, "description")

    def _belongs_to(self, place: Place, outer: Place) -> bool:
        """Whether a list holds the sections, skills or custom fields of the offers at `outer`."""
        if len(self.records.get(outer, ())) < 2 or has_word(place[-1], _OFFER_LISTS):
            return False
        if self._names(place, "title"):  # the headings of sections are few
            return self._names(outer, "title") and self._titles(place) < self._titles(outer)
        is_described = self._names(outer, "description")
        return is_described or self._names(outer, "title", USUAL if self._names(place, "description") else WEAK)

    def _titles(self, place: Place) -> int:
        name = max(sorted(self.fields(place)), key=lambda name: name_score(name, "title"))
        return len({dict(self._own_cells(record, place)).get(name) for record, _ in self.records[place][:HEAD_ROWS]})

    def likeness(self, place: Place) -> float:
        if any(self._belongs_to(place, place[:depth]) for depth in range(len(place))):
            return 0
        texts = (text for record, _ in self.records[place] for _, text in self._own_cells(record, place))
        size = sum(len(text) for text in texts if not text.isdigit())
        return offer_likeness(list(self.fields(place)), size)

    def with_context(self, place: Place) -> Iterator[Record]:
        """The objects at a place. Those that are filed under groups, such as departments, get their group's texts."""
        is_grouped = len(place) > 1 and len(self.records.get(place[:-1], ())) > 1
        for record, parent in self.records[place]:
            group = {key: value for key, value in parent.items() if isinstance(value, str)} if is_grouped else None
            yield {place[-2]: group, **record} if group else record


def _flat(record: Record) -> dict[str, str]:
    cells: dict[str, list[str]] = defaultdict(list)

    def add(name: str, value: Any) -> None:
        if isinstance(value, dict):
            for key, item in value.items():
                add(f"{name}.{key}" if name and key else name or key, item)
        elif isinstance(value, list):
            for item in value:
                add(name, item)
        else:
            cells[name].append(_scalar(value))

    add("", record)
    return {name: texts[0] if len(texts) == 1 else _joined(texts) for name, texts in cells.items()}


def _scalar(value: Any) -> str:
    return Numeral(cell_text(value)) if isinstance(value, bool) else cell_text(value)


def _joined(texts: list[str]) -> str:
    """Names side by side, sentences one under another."""
    return ("\n" if max(map(len, texts)) > MAX_NAME_LENGTH else ", ").join(filter(None, texts))
