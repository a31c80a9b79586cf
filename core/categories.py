"""The user's changes to the categories, kept beside the file's own labels, which never change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from .offers import Offers
from .offers.labels import label_key

NO_LABEL = ""  # what a retired label becomes
CLEANED_COLUMN, REVIEWED_COLUMN = "cleaned_label", "reviewed_label"


@dataclass(frozen=True, eq=False)
class Categories:
    """What became of the file's labels.

    Attributes:
        renamed: The new name of each of the file's labels that has one. Merged labels share a name, and a retired
            one has NO_LABEL. It applies to offers that are added later too.
        adopted: For each row, a label that it took from the clusters, whatever the file says; missing for the others.
    """

    renamed: dict[str, str] = field(default_factory=dict)
    adopted: pd.Categorical | None = None

    def __bool__(self) -> bool:
        return bool(self.renamed) or self.adopted is not None

    def apply(self, given: pd.Categorical) -> pd.Categorical:
        """Each offer's label, from the one that the file gives it."""
        if not self:
            return given
        # Added offers can change which spelling of a label is the usual one.
        by_key = {label_key(old): new for old, new in self.renamed.items()}
        labels = rename(given, {label: by_key.get(label_key(label), label) for label in given.categories})
        return tidy(labels if self.adopted is None else overlay(labels, self.adopted))

    def carried(self, rows: np.ndarray, size: int) -> "Categories":
        """The same changes in a table of `size` offers, where `rows` gives each offer's new row, or -1."""
        if self.adopted is None or (size == len(rows) and np.array_equal(rows, np.arange(size))):
            return self
        codes = np.full(size, -1)
        codes[rows[rows >= 0]] = self.adopted.codes[rows >= 0]
        return Categories(self.renamed, pd.Categorical.from_codes(codes, self.adopted.categories))


def with_decisions(labels: pd.Categorical, decisions: Mapping[int, str]) -> pd.Categorical:
    """The labels, with a reviewer's decisions in place of those that they overrule."""
    if not decisions:
        return labels
    return tidy(overlay(labels, at_rows(len(labels), np.array(list(decisions)), list(decisions.values()))))


def read_cleaning(offers: Offers) -> tuple[Categories, dict[int, str]]:
    """The categories and the decisions that one of our own exports holds, so that opening it carries on the work."""
    if not {REVIEWED_COLUMN, CLEANED_COLUMN} & set(offers.table.columns):
        return Categories(), {}
    reviewed, cleaned = (_our_column(offers, name) for name in (REVIEWED_COLUMN, CLEANED_COLUMN))
    rows = np.flatnonzero(reviewed.codes >= 0)
    decisions = dict(zip(rows.tolist(), reviewed[rows].tolist(), strict=True))
    cleaned[rows] = None  # there it only repeats the decision
    if cleaned.isna().all():
        return Categories(), decisions
    # A blank is a retired label in a row that we exported. In one that was typed in below, it says nothing.
    was_exported = _our_column(offers, "cluster").notna()
    retired = np.flatnonzero(was_exported & cleaned.isna() & reviewed.isna() & offers.labels.notna())
    cleaned = overlay(cleaned, at_rows(len(offers), retired, [NO_LABEL] * len(retired)))

    pairs = pd.DataFrame({"old": offers.labels, "new": cleaned}).dropna().drop_duplicates().astype("str")
    went_whole = pairs.drop_duplicates("old", keep=False)
    renamed = {old: new for old, new in went_whole.itertuples(index=False) if old != new}
    explained = offers.labels.isin(went_whole["old"]) | (np.asarray(offers.labels) == np.asarray(cleaned))
    cleaned[explained] = None
    return Categories(renamed, None if cleaned.isna().all() else cleaned.remove_unused_categories()), decisions


def respelt(names: Iterable[str], known: Iterable[str]) -> list[str]:
    """Each name as the known label that it spells, if there is one; new names that differ by case become one."""
    names = list(names)
    spellings = {label_key(label): label for label in known}
    usual = {name: spellings.setdefault(label_key(name), " ".join(name.split())) for name in dict.fromkeys(names)}
    return [usual[name] for name in names]


def rename(labels: pd.Categorical, names: Mapping[str, str]) -> pd.Categorical:
    """The labels under new names, which several may share."""
    renamed = pd.Categorical(pd.array([names.get(label, label) for label in labels.categories], dtype="str"))
    return renamed.take(labels.codes, allow_fill=True)


def overlay(below: pd.Categorical, above: pd.Categorical) -> pd.Categorical:
    """The labels of `above`, and those of `below` where it has none."""
    names = below.categories.union(above.categories)
    codes = np.where(above.codes >= 0, above.set_categories(names).codes, below.set_categories(names).codes)
    return pd.Categorical.from_codes(codes, names)


def at_rows(size: int, rows: np.ndarray, labels: Iterable[str] | pd.Categorical) -> pd.Categorical:
    """`size` labels, all missing but those of `rows`."""
    given = pd.Categorical(labels)
    codes = np.full(size, -1)
    codes[rows] = given.codes
    return pd.Categorical.from_codes(codes, given.categories.astype("str"))


def tidy(labels: pd.Categorical) -> pd.Categorical:
    """The same labels, whose categories are those in use, in alphabetical order. NO_LABEL becomes missing."""
    used = labels.categories[np.bincount(labels.codes + 1, minlength=len(labels.categories) + 1)[1:] > 0]
    return labels.set_categories(pd.Index(sorted(set(used) - {NO_LABEL}), dtype="str"))


def _our_column(offers: Offers, name: str) -> pd.Categorical:
    """All missing if the file has no such column, or if it is the one that the labels are read from."""
    if name not in offers.table.columns or name == offers.columns.label:
        return at_rows(len(offers), np.empty(0, int), [])
    cells = tidy(pd.Categorical(pc.utf8_trim_whitespace(offers.text(name)).to_pandas()))
    spellings = respelt(cells.categories, offers.labels.categories)
    return rename(cells, dict(zip(cells.categories, spellings, strict=True)))
