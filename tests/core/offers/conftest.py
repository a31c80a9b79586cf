import json
from pathlib import Path

import pytest

from offermap.core.errors import OffermapError
from offermap.core.offers import Upload, read_offers


@pytest.fixture(scope="session")
def files():
    return Path(__file__).parents[2] / "files"


@pytest.fixture(scope="session")
def clean(files):
    return read_offers(files / "clean.csv").table


@pytest.fixture(scope="session")
def read():
    """Read bytes, a text, or anything else as JSON, under a name that says nothing of the format."""

    def read(content, **roles):
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        return read_offers(Upload("offers", content.encode() if isinstance(content, str) else content), **roles)

    return read


@pytest.fixture(scope="session")
def refusal(read):
    def refusal(content, **roles):
        with pytest.raises(OffermapError) as caught:
            read(content, **roles)
        return str(caught.value)

    return refusal
