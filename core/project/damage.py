"""Turn whatever a damaged file raises into one clear error."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from zipfile import BadZipFile

import pyarrow as pa

from ..errors import OffermapError
from .schema import VERSION

UNREADABLE = (BadZipFile, zlib.error, pa.ArrowException, EOFError, RuntimeError, MemoryError)
INCONSISTENT = (LookupError, ValueError, TypeError, AttributeError)


@contextmanager
def reading(name: str, damaged: str) -> Iterator[None]:
    """Read the file or project called `name`. `damaged` is the message for one that makes no sense."""
    try:
        yield
    except OffermapError:
        raise
    except (*UNREADABLE, *INCONSISTENT) as error:
        raise OffermapError(damaged) from error
    except OSError as error:
        raise OffermapError(f"Cannot open “{name}”: {error.strerror or error}. Check its path.") from error


def check_version(name: str, version: int) -> None:
    """Refuse a format that is newer than this offermap's."""
    if version > VERSION:
        raise OffermapError(f"“{name}” was saved by a newer offermap. Upgrade offermap to open it.")
