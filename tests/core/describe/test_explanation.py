from dataclasses import replace

import pandas as pd
import pytest

from offermap import analyse
from offermap.core.describe.explanation import placing_terms


@pytest.mark.parametrize("method", ["recommended", "ca", "lsa-tfidf"])
def test_the_words_of_the_trade_place_an_offer_and_a_stray_word_does_not(english_offers, method):
    added = pd.DataFrame({"title": ["Forklift driver", ""], "description": ["Warehouse pallets stock. Payroll.", ""]})
    offers = replace(english_offers, table=pd.concat([english_offers.table, added], ignore_index=True))
    analysis = analyse(offers, method=method)
    terms = placing_terms(analysis, len(offers) - 2)
    assert "payroll" in analysis.corpus.vocabulary.terms
    assert {"warehouse", "stock"} & set(terms)
    assert "payroll" not in terms
    assert placing_terms(analysis, len(offers) - 1) == []
