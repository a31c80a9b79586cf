"""Put a later file's offers under those of a project, less the ones that are already there."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import distinct_cells, unique_names
from .columns import PLURAL_ROLES, ROLES, Columns, find_name
from .frames import to_arrow, to_frame
from .identity import CONTENT_ROLES
from .model import Offers
from .stack import concatenated

MIN_SAME_TITLES = 0.5  # if fewer of the shared ids have one title, each file numbers its own rows


def append_offers(old: Offers, new: Offers) -> tuple[Offers, np.ndarray]:
    """The old offers in their rows, then those of `new` that are not among them; and which of `new` those are.

    An offer is already there if it has the same id, title and date or, without an id, the same content and date.
    """
    names, columns, notices = _aligned(old, new)
    table = concatenated([to_arrow(old.table), to_arrow(new.table).rename_columns(names)])
    both = replace(old, table=to_frame(table), columns=columns, notices=(*old.notices, *notices))
    shared = [role for role in ("id", *CONTENT_ROLES) if _is_in_both(both.part(role), len(old))]
    is_added = ~_already_there(both, len(old), shared)
    kept = both.take(np.flatnonzero(np.append(np.ones(len(old), bool), is_added)))
    if not old.index.equals(pd.RangeIndex(len(old))):  # results keep a DataFrame's own index
        kept = replace(kept, table=kept.table.set_axis(old.index.append(new.index[is_added])))
    return kept, is_added


def _aligned(old: Offers, new: Offers) -> tuple[list[str], Columns, list[str]]:
    """The name that each new column takes, the roles in the joined table, and what the user should be told."""
    known, roles, notices = list(old.table.columns), old.columns.by_role(), []
    renamed = {name: found for name in new.table.columns if (found := find_name(name, known))}
    for role in ROLES:
        main, own = getattr(old.columns, role), getattr(new.columns, role)
        if main is None or own is None or main in renamed.values():
            continue
        if role != "pay" and own not in renamed:  # a pay column's name tells a minimum from a maximum or a period
            renamed[own] = main
            notices.append(f"{new.name}: “{own}” was read as “{main}”.")
        if role in PLURAL_ROLES:
            roles[role] += tuple(name for name in new.columns.of(role) if name not in renamed)

    for name, target in renamed.items():
        if target == old.columns.id and not _ids_agree(old, new, name):
            renamed[name] = unique_names([*known, *new.table.columns, f"{target} in {new.name}"])[-1]
            notices.append(f"{new.name} gives its ids in “{name}” to other offers, so they are not used as ids.")
    names = unique_names([renamed.get(name, name) for name in new.table.columns])
    return names, Columns.from_roles(roles), notices


def _ids_agree(old: Offers, new: Offers, column: str) -> bool:
    """Whether an id that both files hold stands for the same offer."""
    role = "title" if old.columns.title else "description"
    before, after = (
        pd.DataFrame({"id": _plain(ids).to_pandas(), "text": _plain(offers.part(role)).to_pandas()})
        for offers, ids in ((old, old.part("id")), (new, new.text(column)))
    )
    pairs = before[before["id"] != ""].drop_duplicates("id").merge(after.drop_duplicates("id"), on="id")
    return pairs.empty or (pairs["text_x"] == pairs["text_y"]).mean() >= MIN_SAME_TITLES


def _is_in_both(cells: pa.ChunkedArray, old_rows: int) -> bool:
    """A part that one file leaves out, or leaves blank, cannot tell its offers from the other's."""
    is_given = pc.not_equal(cells, "").to_numpy()
    return bool(is_given[:old_rows].any() and is_given[old_rows:].any())


def _already_there(both: Offers, old_rows: int, shared: list[str]) -> np.ndarray:
    """Which of the rows after `old_rows` repeat an earlier one. Each old row stands for one new row at most."""
    keys = pd.DataFrame({"title": _codes(both.part("title") if "title" in shared else both.text(None))})
    keys["date"] = both.dates.view(np.int64) if "date" in shared else 0
    is_new = np.arange(len(both)) >= old_rows
    group = keys.groupby(["title", "date"]).ngroup().to_numpy()
    rows = np.flatnonzero(np.isin(group, np.intersect1d(group[is_new], group[~is_new])))
    if not len(rows):
        return np.zeros(len(both) - old_rows, bool)

    # Only the rows that share a title and a date with one of the other file have their long texts compared.
    some, group, is_new = both.take(rows), group[rows], is_new[rows]
    content = [_codes(some.part(role)) for role in shared if role not in ("id", "title", "date")]
    ids = _plain(some.part("id"))
    has_id = pc.not_equal(ids, "").to_numpy()
    every_cell = [_codes(some.text(name)) for name in some.table.columns]
    is_free = np.ones(len(rows), bool)
    is_free &= ~_paired([group, *every_cell], is_new, is_free)
    is_free &= ~_paired([group, _codes(ids)], is_new, is_free & has_id)
    is_free &= ~_paired([group, *content], is_new, is_free & (~is_new | ~has_id))
    is_free &= ~_paired([group, *content], is_new, is_free & (is_new | ~has_id))
    return np.isin(np.arange(old_rows, len(both)), rows[~is_free])


def _paired(keys: list[np.ndarray], is_new: np.ndarray, eligible: np.ndarray) -> np.ndarray:
    """The eligible rows that pair off, one old with one new, on these keys."""
    table = pd.DataFrame(dict(enumerate(keys)))[eligible]
    table["copy"] = table.groupby([*table.columns, is_new[eligible]]).cumcount()
    paired = np.zeros(len(is_new), bool)
    paired[eligible] = table.duplicated(keep=False)
    return paired


def _codes(cells: pa.ChunkedArray) -> np.ndarray:
    return distinct_cells(_plain(cells))[1]


def _plain(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Without the spacing and the Unicode form, which programs change when they save."""
    return pc.replace_substring_regex(pc.utf8_normalize(cells, "NFKD"), r"\s+", "")
