"""Read a file of offers, find its columns, and write results."""

from .columns import ROLES, Columns
from .model import NoTextError, Offers
from .read import read_batches, read_offers
from .source import Upload
from .write import TABLE_SUFFIXES, atomic, check_output, table_bytes, with_results, write_batches, write_table

__all__ = [
    "ROLES",
    "TABLE_SUFFIXES",
    "Columns",
    "NoTextError",
    "Offers",
    "Upload",
    "atomic",
    "check_output",
    "read_batches",
    "read_offers",
    "table_bytes",
    "with_results",
    "write_batches",
    "write_table",
]
