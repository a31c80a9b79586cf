import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from offermap import OfferMap, OffermapError, analyse

# scikit-learn's other checks feed it tables of random numbers; the tests below repeat those that make sense on text.
CHECKS_WITHOUT_DATA = [
    "check_estimator_cloneable",
    "check_estimator_repr",
    "check_estimator_tags_renamed",
    "check_valid_tag_types",
    "check_mixin_order",
    "check_no_attributes_set_in_init",
    "check_do_not_raise_errors_in_init_or_set_params",
    "check_parameters_default_constructible",
    "check_get_params_invariance",
    "check_set_params",
    "check_estimators_unfitted",
    "check_transformers_unfitted",
]


@pytest.mark.parametrize("check", CHECKS_WITHOUT_DATA)
def test_scikit_learns_checks(check):
    getattr(estimator_checks, check)("OfferMap", OfferMap())


@pytest.mark.parametrize("as_texts", [False, True])
def test_fitting_and_predicting_agree_in_any_order_and_after_pickling(small_table, as_texts):
    def given(rows):
        return small_table.description[rows].tolist() if as_texts else small_table.loc[rows]

    rows, some = np.arange(48), np.array([40, 3, 17])
    estimator = OfferMap(clusters=4, method="ca", dimensions=6)
    parameters, labels = estimator.get_params(), estimator.fit_predict(given(rows))
    assert estimator.get_params() == parameters
    assert set(labels) == set(estimator.names_) == {0, 1, 2, 3}
    assert_array_equal(pickle.loads(pickle.dumps(estimator)).predict(given(some)), labels[some])
    assert_allclose(clone(estimator).fit_transform(given(rows))[some], estimator.transform(given(some)), atol=1e-5)
    assert len(estimator.get_feature_names_out()) == 6


def test_it_finds_the_clusters_of_analyse(small_table):
    assert_array_equal(OfferMap().fit_predict(small_table) + 1, analyse(small_table).clusters)


def test_it_is_tuned_in_a_pipeline(small_table):
    pipeline = make_pipeline(OfferMap(clusters=4), LogisticRegression())
    search = GridSearchCV(pipeline, {"offermap__method": ["recommended", "ca"]}, cv=2, error_score="raise")
    assert search.fit(small_table[["title", "description"]], small_table.label).best_score_ > 0.9


def test_bad_input_is_named(small_table):
    with pytest.raises(NotFittedError):
        OfferMap().predict(["Cariste"])
    with pytest.raises(OffermapError, match="one text for each offer"):
        OfferMap().fit("Cariste")
    assert OfferMap().fit(small_table).predict(["", None]).tolist() == [-1, -1]
