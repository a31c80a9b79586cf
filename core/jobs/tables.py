"""Read the tables of an official download, or a user's own."""

import re
import zipfile
from pathlib import Path, PurePosixPath

import pandas as pd

from ..errors import OffermapError
from ..offers.archives import folder_members, zip_members
from ..offers.cells import as_text
from ..offers.formats import joined, naming, read_parts
from ..offers.limits import MAX_TABLE_BYTES
from ..offers.source import File, NoOffersError, Request, Source, Upload, source_of


def read_tables(file: File, official: re.Pattern[str]) -> list[pd.DataFrame]:
    """As text, the tables of a folder or a zip that have `official` names; or else the file's own table."""
    with naming(file.name):
        if isinstance(file, Path) and file.is_dir():
            files = _official(folder_members(file, MAX_TABLE_BYTES), official)
        elif file.name.lower().endswith(".zip"):
            source = source_of(file)
            with source.open() as stream, zipfile.ZipFile(stream) as archive:
                files = _official(zip_members(archive, source, MAX_TABLE_BYTES), official) or [file]
        else:
            files = [file]
    return [_read_table(member) for member in files]


def _official(members: list[Source], official: re.Pattern[str]) -> list[File]:
    files: list[File] = []
    for member in members:
        if official.fullmatch(name := PurePosixPath(member.name).name):
            with member.open() as stream:
                files.append(Upload(name, stream.read()))
    return files


def _read_table(file: File) -> pd.DataFrame:
    try:
        table = joined(read_parts(file, Request())).table
    except NoOffersError as error:
        raise OffermapError(f"“{file.name}” has one line at most. It needs a header, then a row an entry.") from error
    return pd.DataFrame({name.strip(): as_text(table[name]).to_pandas() for name in table.column_names})
