"""Read offers from files."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv

from .cells import TEXT, to_arrow, to_frame
from .model import ROLES, Columns, Offers
from .source import Upload


def read_offers(source: str | Path | Upload | pd.DataFrame, **roles: str | None) -> Offers:
    if isinstance(source, pd.DataFrame):
        table, name = to_arrow(source), "table"
    else:
        name = source.name if isinstance(source, Upload) else Path(source).name
        table = pyarrow.csv.read_csv(
            pa.BufferReader(source.data) if isinstance(source, Upload) else source,
            parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
            convert_options=pyarrow.csv.ConvertOptions(default_column_type=TEXT),
        )
    usual = {"profile": "requirements", "company_description": "company_profile"}
    found = {role: usual.get(role, role) for role in ROLES if usual.get(role, role) in table.column_names}
    asked = {role: column for role, column in roles.items() if column is not None}
    return Offers(to_frame(table), Columns(**found), name).with_columns(**asked)


def read_batches(path: str | Path, **roles: str | None) -> Iterator[Offers]:
    yield read_offers(path, **roles)
