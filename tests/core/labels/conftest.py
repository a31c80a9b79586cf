import numpy as np
import pandas as pd
import pytest

from offermap.core.labels.classification import classify
from offermap.core.offers import Columns, Offers

TRADES = {
    "Kitchen": "cook oven sauce pastry menu recipe dessert grill bake dish",
    "Law": "court contract judge statute lawsuit clause appeal verdict brief witness",
    "Software": "python server database compiler deploy browser kernel query script cache",
}
COMMON = "team office week salary city growth schedule benefit travel meeting project client report holiday badge"


@pytest.fixture(scope="session")
def offers_of():
    def offers_of(table):
        roles = {role: role for role in ("title", "description", "label") if role in table}
        return Offers(table.reset_index(drop=True), Columns(**roles), "made up")

    return offers_of


@pytest.fixture
def trades():
    """Thirty offers for each of three trades, which share no word of their own."""
    random = np.random.default_rng(0)

    def draw(words, count):
        return " ".join(random.choice(words.split(), count, replace=False))

    rows = [
        (draw(words, 2), f"{draw(words, 5)}. {draw(COMMON, 6)}.", label)
        for label, words in TRADES.items()
        for _ in range(30)
    ]
    return pd.DataFrame(rows, columns=["title", "description", "label"])


@pytest.fixture(scope="session")
def english_labels(english_analysis):
    return classify(english_analysis.offers, corpus=english_analysis.corpus)
