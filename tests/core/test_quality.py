"""Floors under the default method's agreement with the samples' labels, which it never sees."""

from pathlib import Path

import pandas as pd
import pytest

from offermap import analyse, read_offers

SAMPLES = Path(__file__).parents[2] / "sample_data"


def sample(language):
    return pd.read_csv(SAMPLES / f"offers_{language}.csv", dtype=str)


def kappa(table, **settings):
    return analyse(read_offers(table.reset_index(drop=True)), clusters=8, **settings).agreement.scores.kappa


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("offers", "floor"), [(900, 0.84), (150, 0.72)])
def test_the_samples_families_are_found(language, offers, floor):
    assert kappa(sample(language).head(offers)) > floor
