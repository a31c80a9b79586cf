"""Dataclasses to JSON and back, with arrays and tables as members of a ZIP archive.

Unpacking builds only the types that the dataclasses' own annotations name, so a file cannot run code.
"""

from dataclasses import dataclass, field, fields, is_dataclass
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from ..offers.frames import to_arrow, to_frame
from ..offers.limits import MAX_TABLE_BYTES, check_size

SPARSE = (sparse.csr_array, sparse.csc_array)


@dataclass
class Packer:
    archive: ZipFile
    members: dict[int, tuple[str, Any]] = field(default_factory=dict)  # by id, so a shared array is written once

    def pack(self, value: Any) -> Any:
        if is_dataclass(value):
            packed = {part.name: self.pack(getattr(value, part.name)) for part in fields(value) if part.compare}
            return {"type": type(value).__name__, "fields": packed}
        if isinstance(value, SPARSE):
            return {"shape": value.shape, "arrays": self.pack((value.data, value.indices, value.indptr))}
        if isinstance(value, np.ndarray | pd.DataFrame):
            return self._member(value)
        if isinstance(value, dict):
            return [self.pack(pair) for pair in value.items()]
        if isinstance(value, tuple):
            return [self.pack(item) for item in value]
        return value.item() if isinstance(value, np.generic) else value

    def _member(self, value: np.ndarray | pd.DataFrame) -> str:
        if id(value) not in self.members:
            name = f"{len(self.members)}.{'npy' if isinstance(value, np.ndarray) else 'parquet'}"
            self.members[id(value)] = name, value
            with self.archive.open(name, "w", force_zip64=True) as member:
                if isinstance(value, np.ndarray):
                    np.save(member, value, allow_pickle=False)
                else:
                    pq.write_table(to_arrow(value), member, compression="zstd", row_group_size=20_000)
        return self.members[id(value)][0]


def unpack(archive: ZipFile, packed: Any, kind: Any) -> Any:
    """The value of type `kind` that `Packer.pack` turned into `packed`."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin is UnionType:
        if packed is None and NoneType in inner:
            return None
        named = [option for option in inner if is_dataclass(option) and option.__name__ == packed["type"]]  # type: ignore[union-attr]
        return unpack(archive, packed, (named or inner)[0])
    if origin is tuple:
        kinds = inner[:1] * len(packed) if inner[-1] is ... else inner
        return tuple(unpack(archive, item, item_kind) for item, item_kind in zip(packed, kinds, strict=True))
    if origin is dict:
        return {unpack(archive, key, inner[0]): unpack(archive, value, inner[1]) for key, value in packed}
    if kind in SPARSE:
        matrix = kind(unpack(archive, packed["arrays"], tuple[np.ndarray, ...]), shape=tuple(packed["shape"]))
        matrix.check_format()  # SciPy trusts indices, and would read out of bounds
        return matrix
    if kind is np.ndarray:
        with archive.open(packed) as member:
            return np.lib.format.read_array(member, allow_pickle=False)
    if kind is pd.DataFrame:
        return _table(archive.read(packed))
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        return kind(
            **{name: unpack(archive, value, hints[name]) for name, value in packed["fields"].items() if name in hints}
        )
    return kind(packed)


def _table(parquet: bytes) -> pd.DataFrame:
    file, batches, size = pq.ParquetFile(pa.BufferReader(parquet)), [], 0
    for batch in file.iter_batches(batch_size=2_000):
        check_size(size := size + batch.nbytes, MAX_TABLE_BYTES, "Its offers unpack to more than")
        batches.append(batch)
    return to_frame(pa.Table.from_batches(batches))
