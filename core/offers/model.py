"""A table of offers, and its fields by role."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from ..errors import OffermapError
from ..phrasing import quoted
from ..settings import Filter
from . import limits
from .cells import TEXT, as_text, distinct_cells, is_filled
from .columns import ROLES, TEXT_ROLES, Asked, Columns, resolve_name, resolve_roles
from .dates import read_dates, read_numbers
from .frames import arrow_column, take_rows
from .labels import Labels, label_key, read_labels
from .values import read_values


class NoTextError(OffermapError):
    """No column was found to hold the offers' text. `names` are those that the user can choose from."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(
            "No column with the offers' text was found or chosen. "
            f"Choose a title or a description among: {quoted(names)}."
        )
        self.names = tuple(names)


@dataclass(frozen=True, eq=False)
class Offers:
    """Every row and column of the input, the roles of its columns, and what the user should be told about it.

    Rows are addressed by position everywhere. `table` keeps the index of a DataFrame only to hand it on to results.
    """

    table: pd.DataFrame
    columns: Columns
    name: str
    notices: tuple[str, ...] = ()
    encoding: str | None = None  # of a text file

    def __len__(self) -> int:
        return len(self.table)

    @property
    def index(self) -> pd.Index:
        """The index of the DataFrame that was read, or row numbers from 0."""
        return self.table.index

    def take(self, rows: np.ndarray) -> "Offers":
        """Some of the offers, numbered from 0."""
        return replace(self, table=take_rows(self.table, rows))

    def take_roles(self, rows: np.ndarray) -> "Offers":
        """As `take`, without the columns that play no role, which a wide file has by the hundred."""
        names = dict.fromkeys(name for role in ROLES for name in self.columns.of(role))
        return replace(self, table=take_rows(self.table[list(names)], rows))

    def text(self, column: str | None) -> pa.ChunkedArray:
        """A column as large_string with no nulls; all "" for None."""
        if column is None:
            return pa.chunked_array([pa.repeat(pa.scalar("", TEXT), len(self))])
        return as_text(arrow_column(self.table[column]))

    def part(self, *roles: str) -> pa.ChunkedArray:
        """The text of all the columns of a role, or of several roles, joined by line breaks; all "" for no column."""
        names = dict.fromkeys(name for role in roles for name in self.columns.of(role))
        first, *others = [self.text(name) for name in names] or [self.text(None)]
        if not others:
            return first
        return pc.ascii_trim(pc.binary_join_element_wise(first, *others, pa.scalar("\n", TEXT)), "\n")

    def body(self, parts: Sequence[str]) -> pa.ChunkedArray:
        """The chosen parts other than the title, as one text. An offer's profile stands in for a blank description."""
        roles = [role for role in TEXT_ROLES if role in parts and role != "title"]
        body = self.part(*roles)
        if "description" in roles and "profile" not in roles and self.columns.description and self.columns.profile:
            is_described = is_filled(self.part("description"))
            if not pc.all(is_described).as_py():
                return pc.if_else(is_described, body, self.part(*roles, "profile"))
        return body

    @cached_property
    def dates(self) -> np.ndarray:
        """Each offer's day as datetime64[D], or NaT."""
        return read_dates(self.text(self.columns.date))

    @cached_property
    def positions(self) -> np.ndarray:
        """Each offer's number of positions as a float, or NaN."""
        return read_numbers(self.text(self.columns.positions), r"^\D*(?P<number>\d{1,6})(?:\D|$)")

    @cached_property
    def employers(self) -> pd.Categorical:
        """Each offer's employer in its usual spelling, or missing."""
        return read_values(self.text(self.columns.company), placeholders=False)

    @cached_property
    def places(self) -> pd.Categorical:
        """Each offer's place in its usual spelling, or missing."""
        return read_values(self.text(self.columns.place), placeholders=False)

    @cached_property
    def _labels(self) -> Labels:
        return read_labels(self.text(self.columns.label))

    @cached_property
    def labels(self) -> pd.Categorical:
        """Each offer's label, missing for a blank or a placeholder. Of several, it is the commonest in the file."""
        main = [labels[0] if labels else "" for labels in self._labels.of_cells]
        categories = pd.Index(sorted(set(main) - {""}), dtype="str")
        if len(categories) > limits.MAX_LABELS:
            raise OffermapError(
                f"The column “{self.columns.label}” holds {len(categories):,} different labels, and the limit is "
                f"{limits.MAX_LABELS:,}. Choose a column of broader categories, or no label."
            )
        return pd.Categorical.from_codes(categories.get_indexer(main)[self._labels.cell_of_row], categories)

    @cached_property
    def all_labels(self) -> pa.ListArray:
        """Every label of each offer, the one of `labels` first."""
        return pa.array(self._labels.of_cells, pa.list_(TEXT)).take(self._labels.cell_of_row)

    def holding(self, column: str, values: Sequence[str]) -> tuple[np.ndarray, list[str]]:
        """Which offers hold one of the values, compared as labels are; and the values that no offer holds."""
        column = resolve_name("filter", column, list(self.table.columns))
        cells, cell_of_row = distinct_cells(self.text(column))
        keys = [{label_key(cell)} for cell in cells.to_pylist()]
        if column == self.columns.label:
            keys = [own.union(map(label_key, parts)) for own, parts in zip(keys, self._labels.of_cells, strict=True)]
        wanted, present = set(map(label_key, values)), set().union(*keys)
        held = np.array([not wanted.isdisjoint(own) for own in keys], bool)[cell_of_row]
        return held, [value for value in values if label_key(value) not in present]

    def passing(self, filters: Iterable[Filter]) -> np.ndarray:
        """Which offers pass all the filters."""
        passes = np.ones(len(self), bool)
        for wanted in filters:
            passes &= self.holding(wanted.column, wanted.values)[0]
        return passes

    def with_columns(self, **roles: Asked) -> "Offers":
        """The same offers with other columns in these roles.

        A role takes a name or a list of names; None or "" leaves it empty. Naming its main column changes nothing.
        """
        main = self.columns.main()
        changes = {role: asked for role, asked in roles.items() if role not in main or asked != main[role]}
        chosen = resolve_roles(changes, list(self.table.columns))
        moved = {name for names in chosen.values() for name in names}
        kept = replace(self.columns, further=tuple(pair for pair in self.columns.further if pair[1] not in moved))
        offers = replace(self, columns=Columns.from_roles(kept.by_role() | chosen))
        if not any(map(offers.columns.of, TEXT_ROLES)):
            raise NoTextError(list(self.table.columns))
        if "label" not in changes:
            return offers
        outdated = self._labels.notices if self.columns.label else ()
        notices = [notice for notice in self.notices if notice not in outdated]
        return replace(offers, notices=(*notices, *offers._labels.notices))
