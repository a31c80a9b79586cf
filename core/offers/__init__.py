"""Read a file of offers, find its columns, and write results."""

from .changes import ExportChanges, export_notices
from .columns import ROLES, Columns
from .frames import with_results
from .model import NoTextError, Offers
from .read import as_offers, read_batches, read_offers
from .source import Upload
from .write import (
    TABLE_SUFFIXES,
    atomic,
    check_output,
    table_bytes,
    workbook_bytes,
    write_batches,
    write_table,
    write_workbook,
)

__all__ = [
    "ROLES",
    "TABLE_SUFFIXES",
    "Columns",
    "ExportChanges",
    "NoTextError",
    "Offers",
    "Upload",
    "as_offers",
    "atomic",
    "check_output",
    "export_notices",
    "read_batches",
    "read_offers",
    "table_bytes",
    "with_results",
    "workbook_bytes",
    "write_batches",
    "write_table",
    "write_workbook",
]
