from offermap.core.labels.classification import classify
from offermap.core.labels.terms import arguments, label_terms, rows_holding


def test_a_label_s_terms_are_in_its_offers_alone(trades, offers_of):
    found = classify(offers_of(trades))
    terms = label_terms(found, 5)
    assert len(terms) == 15
    for label, term, _ in terms.itertuples(index=False):
        rows = rows_holding(term, found.classifier.features, found.cells, found.examples.training)
        assert sorted(rows) == trades.index[(trades.title + " " + trades.description).str.contains(term)].tolist()
        assert set(trades.label[rows]) == {label}


def test_the_arguments_are_the_offer_s_own_words_on_the_right_side(trades, offers_of):
    trades.loc[0] = ["cook", "Oven, sauce, pastry and grill. Lawsuit.", "Law"]
    for_suggested, for_given = arguments(classify(offers_of(trades)), 0)
    assert {"cook", "oven", "sauce"} <= set(for_suggested.term)
    assert for_given.term.tolist() == ["lawsuit"]
