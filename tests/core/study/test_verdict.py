from types import SimpleNamespace

import numpy as np
import pandas as pd

from offermap.core.study.verdict import describe, ranking, verdict


def study_of(recommended, ca, lsa, measure="kappa"):
    """A grid with those values under cosine, and a very stable 0.1 under Euclidean distance."""
    rows = [("recommended", "cosine", 16, recommended, np.nan)]
    for method, values in (("ca", ca), ("lsa-tf", lsa)):
        rows += [(method, "cosine", 10 * step, value, 0.5) for step, value in enumerate(values, 1)]
        rows += [(method, "euclidean", 10 * step, 0.1, 1.0) for step, _ in enumerate(values, 1)]
    table = pd.DataFrame(rows, columns=["method", "dissimilarity", "dimensions", measure, "stability"])
    rest = {"kappa": np.nan, "consensus": 0.3, "largest_share": 0.2, "clusterer": "ward", "parts": "title"}
    table = table.assign(**{name: value for name, value in rest.items() if name != measure})
    return SimpleNamespace(vary="methods", table=table, labels=np.arange(2) if measure == "kappa" else None)


def test_a_plateau_beats_a_lucky_peak():
    study = study_of(0.4, ca=[0.3, 0.7, 0.3, 0.3, 0.3], lsa=[0.4, 0.55, 0.56, 0.55, 0.4])
    advice = verdict(study)
    assert describe(study, advice.row) == "LSA frequency with cosine and 30 dimensions"
    assert "0.56" in advice.sentences[0] and "passed over" in advice.sentences[1]


def test_a_dip_between_two_peaks_is_not_chosen():
    study = study_of(0.2, ca=[0.1, 0.8, 0.3, 0.8, 0.1], lsa=[0.5] * 5)
    assert study.table.kappa[verdict(study).row] == 0.5


def test_a_lead_within_the_noise_keeps_the_recommended_method():
    advice = verdict(study_of(0.5, ca=[0.52] * 3, lsa=[0.3] * 3))
    assert advice.row == 0 and "too close to tell" in advice.sentences[0]


def test_the_ranking_is_by_level_and_only_good_methods_count_as_steady():
    study = study_of(0.6, ca=[0.4, 0.5, 0.6], lsa=[0.48, 0.49, 0.5])
    ranked = ranking(study)
    assert ranked.method[:3].tolist() == ["recommended", "ca", "lsa-tf"]
    assert np.allclose(ranked.swing[1:3], [0.1, 0.01])
    assert "LSA frequency with cosine depends least" in verdict(study).sentences[-1]


def test_without_labels_consensus_decides_and_stability_does_not():
    study = study_of(0.4, ca=[0.3] * 3, lsa=[0.5] * 3, measure="consensus")
    advice = verdict(study)
    assert advice.row == 0 and "LSA frequency with cosine agrees most" in advice.sentences[1]
    assert "kappa" not in ranking(study)
