"""The values of a column of names, such as employers or towns, with one spelling for each."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .cells import distinct_cells
from .labels import is_placeholder, label_key

NAME_LENGTH = 120  # a column of whole descriptions may be grouped by, and its values must still fit a list


def read_values(column: pa.ChunkedArray, placeholders: bool = True) -> pd.Categorical:
    """Each cell's value in its usual spelling, the commonest values first. Cells are compared as labels are.

    A blank is missing, and so is "N/A" and the like, unless `placeholders` are kept.
    """
    distinct, cell_of_row = distinct_cells(pc.utf8_trim_whitespace(pc.utf8_slice_codeunits(column, 0, NAME_LENGTH)))
    cells = pd.DataFrame({"spelling": distinct.to_pandas(), "rows": pd.Series(cell_of_row).value_counts()})
    cells["key"] = [
        label_key(cell) if placeholders or not is_placeholder(cell) else "" for cell in distinct.to_pylist()
    ]

    named = cells[cells["key"] != ""].sort_values(["rows", "spelling"], ascending=[False, True])
    values = named.groupby("key", sort=False).agg(spelling=("spelling", "first"), rows=("rows", "sum"))
    values = values.sort_values(["rows", "spelling"], ascending=[False, True])
    codes = values.index.get_indexer(cells["key"])[cell_of_row]
    return pd.Categorical.from_codes(codes, pd.Index(values["spelling"].array, dtype="str"))
