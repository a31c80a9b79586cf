"""Values as JSON, with their arrays and tables kept beside it as members: files of a folder or of a ZIP archive.

Reading builds only what is named here, so a saved file cannot run code.
"""

import json
from collections.abc import Iterator, Mapping
from typing import IO, Any, Protocol, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from ..offers import Columns, Offers, Upload
from ..offers.frames import to_arrow, to_frame
from ..offers.limits import MAX_TABLE_BYTES, check_size
from ..settings import Filter

ROW_GROUP = 20_000  # rows of a table that are written at a time
READ_ROWS = 2_000  # fewer are read at a time, so that a table past the limit is refused early
Member: TypeAlias = np.ndarray | pd.DataFrame | dict[str, Any]


class Members(Protocol):
    """Where arrays, tables and JSON documents are kept by name: a `Folder` or an `Archive`."""

    def put(self, member: Member) -> str:
        """Keep it, and give its name. An array or a table that was put before is kept once."""

    def get(self, name: str) -> Any:
        """What was put under that name."""


def encode(value: Any, members: Members) -> Any:
    """The value as JSON. What JSON lacks is an object with one key, which starts with $."""
    match value:
        case np.generic():
            return value.item()
        case None | str() | int() | float():
            return value
        case list() | tuple():
            return [encode(item, members) for item in value]
        case Mapping() if all(isinstance(key, str) and not key.startswith("$") for key in value):
            return {key: encode(item, members) for key, item in value.items()}
    tag, content = _tagged(value)
    return {tag: members.put(content) if tag == "$member" else encode(content, members)}


def decode(saved: Any, members: Members) -> Any:
    """The value that `encode` was given, with lists for its tuples."""
    if isinstance(saved, list):
        return [decode(item, members) for item in saved]
    if not isinstance(saved, dict):
        return saved
    content = {key: decode(item, members) for key, item in saved.items()}
    match content:
        case {"$member": name}:
            return members.get(name)
        case {"$pairs": pairs}:
            return dict(pairs)
        case {"$bytes": array}:
            return array.tobytes()
        case {"$sparse": [layout, shape, *arrays]}:
            matrix = {"csr": sparse.csr_array, "csc": sparse.csc_array}[layout](tuple(arrays), shape=tuple(shape))
            matrix.check_format()  # SciPy trusts indices, and would read out of bounds
            return matrix
        case {"$filter": [column, values]}:
            return Filter(column, values)
        case {"$upload": [name, data]}:
            return Upload(name, data)
        case {"$offers": offers}:
            columns, notices = Columns.from_roles(offers["roles"]), tuple(offers["notices"])
            return Offers(offers["table"], columns, offers["name"], notices, offers["encoding"])
    return content


def _tagged(value: Any) -> tuple[str, Any]:
    match value:
        case np.ndarray() | pd.DataFrame():
            return "$member", value
        case Mapping():
            return "$pairs", list(value.items())
        case bytes():
            return "$bytes", np.frombuffer(value, np.uint8)
        case sparse.csr_array() | sparse.csc_array():
            return "$sparse", [value.format, value.shape, value.data, value.indices, value.indptr]
        case Filter():
            return "$filter", [value.column, value.values]
        case Upload():
            return "$upload", [value.name, value.data]
        case Offers():
            described = {"name": value.name, "notices": value.notices, "encoding": value.encoding}
            return "$offers", described | {"roles": value.columns.by_role(), "table": value.table}
    raise TypeError(f"A {type(value).__name__} is not plain data, and cannot be saved.")


def suffix_of(member: Member) -> str:
    """The end of its name, by which `read_member` knows its format."""
    if isinstance(member, np.ndarray):
        return ".npy"
    return ".parquet" if isinstance(member, pd.DataFrame) else ".json"


def write_member(member: Member, sink: IO[bytes]) -> None:
    """Write it in the format that `suffix_of` names."""
    if isinstance(member, np.ndarray):
        np.save(sink, member.astype(str) if member.dtype == object else member, allow_pickle=False)
    elif isinstance(member, pd.DataFrame):
        pq.write_table(to_arrow(member), sink, compression="zstd", row_group_size=ROW_GROUP)
    else:
        sink.write(json.dumps(member).encode())


def read_member(name: str, source: IO[bytes]) -> Member:
    """What `write_member` wrote. Nothing is unpickled."""
    if name.endswith(".npy"):
        return np.lib.format.read_array(source, allow_pickle=False)
    if name.endswith(".parquet"):
        file = pq.ParquetFile(pa.BufferReader(source.read()))
        return to_frame(pa.Table.from_batches(_limited(file.iter_batches(batch_size=READ_ROWS)), file.schema_arrow))
    return json.load(source)


def _limited(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    size = 0
    for batch in batches:
        size += batch.nbytes
        check_size(size, MAX_TABLE_BYTES, "Its offers unpack to more than")
        yield batch
