from dataclasses import replace

import numpy as np
import pandas as pd

from offermap.core.fitting import analyse
from offermap.core.labels import classifier
from offermap.core.labels.classification import classify
from offermap.core.labels.classifier import fit_classifier


def test_new_offers_get_the_same_answer_alone_or_together(trades, offers_of):
    learnt = fit_classifier(analyse(offers_of(trades)))
    new = pd.DataFrame({"description": ["Bake pastries and desserts.", "Deploy our servers.", "", "Zzyzx qwfp"]})
    together = learnt.predict(offers_of(new))
    assert together.predicted_label.tolist()[:2] == ["Kitchen", "Software"]
    assert together[2:].isna().all(axis=None)
    alone = pd.concat([learnt.predict(offers_of(new[row : row + 1])) for row in range(4)], ignore_index=True)
    pd.testing.assert_frame_equal(alone, together)
    assert learnt.predict(offers_of(new[:0])).empty


def test_the_kept_classifier_agrees_with_classify(trades, offers_of, monkeypatch):
    monkeypatch.setattr(classifier, "CALIBRATION_ROWS", 30)
    trades.loc[::9, "label"] = ""
    offers = offers_of(trades)
    kept, checked = fit_classifier(analyse(offers)).predict(offers)[::9], classify(offers).results()[::9]
    assert kept.predicted_label.tolist() == checked.predicted_label.tolist()
    assert np.allclose(kept.confidence, checked.confidence, atol=1e-3)


def test_decisions_replace_the_given_labels(trades, offers_of):
    analysis = analyse(offers_of(trades))
    learnt = fit_classifier(replace(analysis, decisions=dict.fromkeys(range(30), "Catering")))
    assert learnt.labels == ("Catering", "Law", "Software")
    assert learnt.predict(analysis.offers).predicted_label[0] == "Catering"
    assert analysis.offers.labels[0] == "Kitchen"


def test_there_is_no_classifier_without_two_labels(trades, offers_of):
    for table in (trades.drop(columns="label"), trades.head(30), trades.iloc[[0, 40]]):
        assert fit_classifier(analyse(offers_of(table))) is None


def test_the_catalogue_labels_jobs_that_share_no_word_with_the_examples(offers_of):
    jobs = {
        "Care": ["Registered nurse", "Night nurse", "Midwife", "Paediatrician", "Pharmacist"],
        "Tech": ["Software developer", "Web developer", "Python programmer", "DevOps", "Database administrator"],
        "Food": ["Pastry chef", "Head chef", "Bartender", "Waiter", "Dishwasher"],
    }
    rows = [(title, label if place < 2 else "", label) for label in jobs for place, title in enumerate(jobs[label])]
    table = pd.DataFrame(rows, columns=["title", "label", "truth"])
    assert classify(offers_of(table)).results().predicted_label.tolist() == table.truth.tolist()
