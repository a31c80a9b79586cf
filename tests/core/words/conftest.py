import pandas as pd
import pytest

from offermap.core.fitting import analyse
from offermap.core.offers import Columns, Offers
from offermap.core.words.index import build_index
from offermap.core.words.thesaurus import build_thesaurus


@pytest.fixture(scope="session")
def analysis_of():
    """`analysis_of(description=[...], title=[...])`: each column is named for its role."""

    def analysis_of(settings=None, **columns):
        offers = Offers(pd.DataFrame(columns), Columns(**{role: role for role in columns}), "offers")
        return analyse(offers, **{"language": "en"} | (settings or {}))

    return analysis_of


@pytest.fixture(scope="session")
def thesaurus_of(analysis_of):
    return lambda texts, **settings: build_thesaurus(build_index(analysis_of(settings, description=texts)))


@pytest.fixture(scope="session")
def index(english_analysis):
    return build_index(english_analysis)


@pytest.fixture(scope="session")
def thesaurus(index):
    return build_thesaurus(index)
