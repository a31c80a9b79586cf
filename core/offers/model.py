"""A table of offers, and which of its columns play which role."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from ..errors import OffermapError
from . import limits
from .cells import TEXT, arrow_column, as_text


@dataclass(frozen=True)
class Columns:
    """The name of the column that plays each role, or None."""

    title: str | None = None
    description: str | None = None
    label: str | None = None
    profile: str | None = None
    company_description: str | None = None
    company: str | None = None
    date: str | None = None


ROLES = tuple(field.name for field in fields(Columns))


@dataclass(frozen=True, eq=False)
class Offers:
    """Every row and column of the input, and what the reader should be told about it."""

    table: pd.DataFrame
    columns: Columns
    name: str
    notices: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.table)

    def take(self, rows: np.ndarray) -> "Offers":
        """Some of the offers, numbered from 0. `iloc` would first copy each whole column into one block."""
        distinct, places = np.unique(rows, return_inverse=True)
        wanted = np.zeros(len(self), bool)
        wanted[distinct.astype(int)] = True
        table = pd.DataFrame({name: column.array[wanted][places] for name, column in self.table.items()})
        return replace(self, table=table)

    def text(self, column: str | None) -> pa.ChunkedArray:
        """A column as large_string with no nulls; all "" for None."""
        if column is None:
            return pa.chunked_array([pa.repeat(pa.scalar("", TEXT), len(self))])
        return as_text(arrow_column(self.table[column]))

    @cached_property
    def labels(self) -> pd.Categorical:
        """Each offer's label, missing where blank. Spellings of one label give way to the commonest."""
        encoded = self.text(self.columns.label).combine_chunks().dictionary_encode()
        spellings = [unicodedata.normalize("NFC", typed).strip() for typed in encoded.dictionary.to_pylist()]
        rows = encoded.indices.to_numpy()
        counts = pd.Series(np.bincount(rows, minlength=len(spellings))).groupby(spellings).sum()
        usual: dict[str, str] = {}
        for spelling in counts.sort_values(ascending=False, kind="stable").index:
            usual.setdefault(label_key(spelling), spelling)
        usual.pop("", None)
        if len(usual) > limits.MAX_LABELS:
            raise OffermapError(
                f"The column “{self.columns.label}” holds {len(usual):,} different labels, and the limit is "
                f"{limits.MAX_LABELS:,}. Choose a column of broader categories, or no label."
            )
        categories = pd.Index(sorted(usual.values()), dtype="str")
        codes = categories.get_indexer([usual.get(label_key(spelling), "") for spelling in spellings])
        return pd.Categorical.from_codes(codes[rows], categories)

    def holding(self, column: str, values: Sequence[str]) -> tuple[np.ndarray, list[str]]:
        """Which offers hold one of the values, compared as labels are; and the values that no offer holds."""
        encoded = self.text(_resolve("filter", column, list(self.table.columns))).combine_chunks().dictionary_encode()
        keys = pd.Index([label_key(typed) for typed in encoded.dictionary.to_pylist()])
        held = keys.isin([label_key(value) for value in values])[encoded.indices.to_numpy()]
        return held, [value for value in values if label_key(value) not in keys]

    def with_columns(self, **roles: str | None) -> "Offers":
        """The same offers with other columns in these roles; None or "" leaves a role empty."""
        columns = replace(self.columns, **resolve_roles(roles, list(self.table.columns)))
        if not (columns.title or columns.description or columns.profile or columns.company_description):
            raise OffermapError(
                "No column with the offers' text was found or chosen. "
                f"Choose a title or a description among: {_listed(list(self.table.columns))}."
            )
        return replace(self, columns=columns)


def resolve_roles(roles: Mapping[str, str | None], names: Sequence[str]) -> dict[str, str | None]:
    """The real name of each column asked for, whatever its case and outer spaces."""
    if unknown := roles.keys() - set(ROLES):
        raise OffermapError(f"There is no role called “{min(unknown)}”. The roles are: {', '.join(ROLES)}.")
    return {role: _resolve(role, asked, names) if asked else None for role, asked in roles.items()}


def find_name(asked: str, names: Sequence[str]) -> str | None:
    return asked if asked in names else next((name for name in names if _fold(name) == _fold(asked)), None)


def _resolve(role: str, asked: str, names: Sequence[str]) -> str:
    name = find_name(asked, names)
    if name is None:
        raise OffermapError(
            f"There is no column “{asked}” to use as the {role.replace('_', ' ')}. Choose among: {_listed(names)}."
        )
    return name


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def label_key(spelling: str) -> str:
    """What the spellings of one label share."""
    return _fold(spelling).removesuffix(".") or _fold(spelling)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(f"“{name.strip()}”" for name in names)
