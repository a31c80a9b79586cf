"""Parquet, a batch at a time, with every column's type."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc

from ..errors import OffermapError
from . import limits
from .cells import unique_names, with_plain_types
from .source import Part

if TYPE_CHECKING:
    from pyarrow.parquet import ColumnChunkMetaData, FileMetaData

_BATCH_ROWS = 5_000
_INDEX_BYTES = 4  # the most that a value takes when it only points into a dictionary
_PAGE_BYTES = 1 << 16  # room for the headers of pages, whose statistics quote whole values
_VALUE_BYTES = 8  # in memory, for a number or the offset of a text


def read_parquet(stream: BinaryIO, stored: int, limit: int) -> Iterator[Part]:
    """The rows of a Parquet file of `stored` bytes, unless they unpack past `limit`."""
    import pyarrow.parquet

    try:
        parquet = pyarrow.parquet.ParquetFile(stream, pre_buffer=False, buffer_size=1 << 20)
        limits.check_columns(parquet.metadata.num_columns)
        size = 0
        for part in _unpacked_sizes(stream, parquet.metadata):
            limits.check_expansion(size := size + part, stored, limit)
        names = unique_names(parquet.schema_arrow.names)
        for group in range(parquet.num_row_groups):  # a batch of nested dictionaries cannot span two groups
            for batch in parquet.iter_batches(_BATCH_ROWS, [group], use_threads=False):
                yield Part(with_plain_types(pa.table(batch.columns, names=names)))
    except (pa.ArrowException, OSError) as error:
        raise OffermapError("It is a damaged or cut-off Parquet file. Export the offers again.") from error


def _unpacked_sizes(stream: BinaryIO, metadata: "FileMetaData") -> Iterator[int]:
    """Sizes that add up to the table's in memory. A file declares a repeated text once, so those are counted."""
    import pyarrow.parquet

    groups = [metadata.row_group(group) for group in range(metadata.num_row_groups)]
    chunks = [[group.column(place) for place in range(group.num_columns)] for group in groups]
    yield sum(chunk.total_uncompressed_size + _VALUE_BYTES * chunk.num_values for row in chunks for chunk in row)
    texts = [chunk.path_in_schema for chunk in (chunks or [[]])[0] if chunk.physical_type == "BYTE_ARRAY"]
    unexpanded = pyarrow.parquet.ParquetFile(stream, metadata=metadata, read_dictionary=texts)
    for group, row in enumerate(chunks):
        if repeated := [place for place, chunk in enumerate(row) if _may_expand(chunk)]:
            for batch in unexpanded.reader.iter_batches(1 << 16, [group], repeated, use_threads=False):
                yield sum(map(_expanded_size, batch.columns))


def _may_expand(chunk: "ColumnChunkMetaData") -> bool:
    """Whether a column's texts are stored as a dictionary and small pages of indices, and could be many bytes."""
    if chunk.physical_type != "BYTE_ARRAY" or not chunk.has_dictionary_page:
        return False
    pages = chunk.total_compressed_size - (chunk.data_page_offset - chunk.dictionary_page_offset)
    is_large = chunk.total_uncompressed_size * chunk.num_values > _PAGE_BYTES
    return is_large and pages <= _INDEX_BYTES * chunk.num_values + _PAGE_BYTES


def _expanded_size(values: pa.Array) -> int:
    if pa.types.is_dictionary(values.type):
        return pc.sum(pc.binary_length(values.dictionary).take(values.indices)).as_py() or 0
    if pa.types.is_struct(values.type):
        return sum(map(_expanded_size, values.flatten()))
    return _expanded_size(values.values) if pa.types.is_nested(values.type) else 0
